-- The given tables, or their partitions. With each: whether Postgres keeps samples of it, and the columns that have no
-- default.
select
    home.nspname as "schema",
    parents.relname as parent,
    tables.relname as "name",
    exists(
        select from pg_stats
        where pg_stats.schemaname = home.nspname and pg_stats.tablename in (parents.relname, tables.relname)
    ) as has_samples,
    (
        select json_agg(json_build_array(columns.attname, columns.attnotnull, types.typcategory))
        from pg_attribute as columns
        inner join pg_type as types on columns.atttypid = types.oid
        where columns.attrelid = tables.oid and columns.attnum > 0 and not columns.atthasdef
    ) as "columns"
from pg_class as parents
inner join pg_namespace as home on parents.relnamespace = home.oid
left join pg_inherits on parents.oid = pg_inherits.inhparent
inner join pg_class as tables on coalesce(pg_inherits.inhrelid, parents.oid) = tables.oid
where parents.oid = any(cast(%(table_ids)s as oid[]))
order by home.nspname, parents.relname, tables.relname
