-- Every table in the product's schemas that has an application_id. Partitions are reached through their parent.
with product as (
    select left(nspname, -length('_raw')) as name from pg_namespace
    where oid = (select relnamespace from pg_class where oid = cast('source_rows' as regclass))
)

select
    schemas.nspname as schema,
    tables.relname as name
from product
inner join pg_namespace as schemas
    on schemas.nspname in (product.name, product.name || '_internal', product.name || '_raw')
inner join pg_class as tables on schemas.oid = tables.relnamespace
inner join pg_attribute as columns on tables.oid = columns.attrelid
where tables.relkind in ('r', 'p') and not tables.relispartition and columns.attname = 'application_id'
order by schemas.nspname, tables.relname
