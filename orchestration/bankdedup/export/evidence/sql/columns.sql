-- The columns of a table that can be written to and that the bundle has, and the name of its primary key.
select
    array(
        select cast(attname as text) from pg_attribute
        where
            attrelid = to_regclass(%(table)s) and attnum > 0 and not attisdropped and attgenerated = ''
            and (attname = 'application_id' or exists (select from bundled_lines where line ? attname))
        order by attnum
    ) as names,
    (select conname from pg_constraint where conrelid = to_regclass(%(table)s) and contype = 'p') as primary_key
