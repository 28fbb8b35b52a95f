-- The columns of a table that can be written to, and the name of its primary key.
select
    array(
        select cast(attname as text) from pg_attribute
        where attrelid = to_regclass(%(table)s) and attnum > 0 and not attisdropped and attgenerated = ''
        order by attnum
    ) as names,
    (select conname from pg_constraint where conrelid = to_regclass(%(table)s) and contype = 'p') as primary_key
