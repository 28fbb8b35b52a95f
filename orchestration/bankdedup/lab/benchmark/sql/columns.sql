-- The columns of a table that an insert can fill.
select
    attname as name,
    atttypid = cast('uuid' as regtype) as is_uuid
from pg_attribute
where attrelid = cast(%(table)s as regclass) and attnum > 0 and not attisdropped and attgenerated = ''
order by attnum
