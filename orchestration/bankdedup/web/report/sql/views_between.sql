-- The views that lead from the matched rows to the given ones, each after those that it reads.
with recursive downstream (view_id, path) as (
    select oid, array[oid] from pg_class where oid = cast('int_rows_flagged' as regclass)
    union
    select rules.ev_class, downstream.path || rules.ev_class
    from downstream
    inner join pg_depend as uses
        on uses.refclassid = cast('pg_class' as regclass) and downstream.view_id = uses.refobjid
        and uses.classid = cast('pg_rewrite' as regclass)
    inner join pg_rewrite as rules on uses.objid = rules.oid
    where rules.ev_class != all(downstream.path)
),

steps as (
    select
        step.view_id,
        max(step.depth) as depth
    from downstream
    cross join lateral unnest(downstream.path) with ordinality as step (view_id, depth)
    where downstream.view_id = any(cast(%(views)s as regclass[]))
    group by step.view_id
)

select
    views.relname as name,
    pg_get_viewdef(steps.view_id) as definition
from steps
inner join pg_class as views on steps.view_id = views.oid
order by steps.depth, views.relname
