-- Our tables and their partitions that have never been analysed, or have grown by half since.
select
    pg_namespace.nspname as "schema",
    pg_class.relname as "name"
from pg_class
inner join pg_namespace on pg_class.relnamespace = pg_namespace.oid
left join pg_inherits on pg_class.oid = pg_inherits.inhrelid
where
    coalesce(pg_inherits.inhparent, pg_class.oid) in (
        select to_regclass(quote_ident(built.schema_name) || '.' || quote_ident(built.relation_name))
        from built_relations as built
    )
    and pg_class.relkind = 'r'
    and (pg_class.reltuples < 0 or pg_relation_size(pg_class.oid) / 8192 > 1.5 * pg_class.relpages + 8)
