select
    pg_namespace.nspname as "schema",
    pg_class.relname as "name"
from pg_class
inner join pg_namespace on pg_class.relnamespace = pg_namespace.oid
where
    pg_namespace.nspname = any((current_schemas(false))[2:3])
    and pg_class.relkind = 'r'
    and (pg_class.reltuples < 0 or pg_relation_size(pg_class.oid) / 8192 > 1.5 * pg_class.relpages + 8)
