-- Our tables and partitions that hold applications' data. With each: whether Postgres keeps samples of it, and the
-- columns that have no default.
with parents as (
    select
        schema_name,
        relation_name,
        to_regclass(quote_ident(schema_name) || '.' || quote_ident(relation_name)) as parent_id
    from built_relations
    where kind in ('r', 'p')
)

select
    parents.schema_name as "schema",
    parents.relation_name as parent,
    tables.relname as "name",
    exists(
        select from pg_stats
        where
            pg_stats.schemaname = parents.schema_name
            and pg_stats.tablename in (parents.relation_name, tables.relname)
    ) as has_samples,
    (
        select json_agg(json_build_array(columns.attname, columns.attnotnull, types.typcategory))
        from pg_attribute as columns
        inner join pg_type as types on columns.atttypid = types.oid
        where columns.attrelid = tables.oid and columns.attnum > 0 and not columns.atthasdef
    ) as "columns"
from parents
inner join pg_attribute as keys on parents.parent_id = keys.attrelid and keys.attname = 'application_id'
left join pg_inherits on parents.parent_id = pg_inherits.inhparent
inner join pg_class as tables on coalesce(pg_inherits.inhrelid, parents.parent_id) = tables.oid
order by parents.schema_name, parents.relation_name, tables.relname
