-- A digest of the relations, functions and triggers that dbt made, as they now stand. There is no row if a build has
-- more to do than make them: copy rows from tables of the user's own, or look for changes on Citus.
with built as (
    select to_regclass(quote_ident(schema_name) || '.' || quote_ident(relation_name)) as relation_id
    from built_relations
),

relations as (
    select relation_id from built
    union
    select inhrelid from pg_inherits
    where inhparent in (select built.relation_id from built)
),

parts as (
    select concat(cast(relation_id as oid), pg_get_viewdef(relation_id)) as part from relations
    union all
    select concat(attrelid, attname, atttypid) from pg_attribute
    where attrelid in (select relations.relation_id from relations)
    union all
    select concat(tgrelid, tgname, tgenabled) from pg_trigger
    where tgrelid in (select relations.relation_id from relations)
    union all
    select prosrc from pg_proc
    where pronamespace in (
        select pg_class.relnamespace from pg_class
        where pg_class.oid in (select relations.relation_id from relations)
    )
)

select md5(string_agg(part, '' order by part)) as digest
from parts
having
    not exists (select from pg_extension where pg_extension.extname = 'citus')
    and not exists (
        select from pg_rewrite
        inner join pg_depend on pg_depend.classid = cast('pg_rewrite' as regclass) and pg_rewrite.oid = pg_depend.objid
        where
            pg_rewrite.ev_class in (select relations.relation_id from relations)
            and pg_depend.refclassid = cast('pg_class' as regclass)
            and not exists (select from relations where relations.relation_id = pg_depend.refobjid)
    )
