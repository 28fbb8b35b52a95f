-- One row per decision as the person made it, newest first, with every row and item that its parts name.
with parts as (
    select
        *,
        row_number() over (
            partition by application_id, decided_at, left(cast(decision_id as text), 28) order by decision_id desc
        ) as position
    from decisions
    where application_id = %(application)s or cast(%(application)s as text) is null
)

select
    application_id,
    (array_agg(decision_id) filter (where position = 1))[1] as decision_id,
    (array_agg(subject_id) filter (where position = 1))[1] as subject_id,
    max(decision) filter (where position = 1) as decision,
    (array_agg(target_id) filter (where position = 1))[1] as target_id,
    max(author) as author,
    max(note) as note,
    decided_at,
    max(undone_by) as undone_by,
    max(undone_at) as undone_at,
    array_agg(distinct subject_id) as subject_ids,
    null as category,
    null as counterparty,
    (array_agg(item) filter (where position = 1))[1] as item
from parts
group by application_id, decided_at, left(cast(decision_id as text), 28)
having
    cast(%(ids)s as uuid[]) is null
    or bool_or(array[decision_id, subject_id, target_id] && cast(%(ids)s as uuid[]))
union all
select
    application_id,
    decision_id,
    transaction_id as subject_id,
    'categorise' as decision,
    null as target_id,
    author,
    note,
    decided_at,
    undone_by,
    undone_at,
    array_remove(array[transaction_id], null) as subject_ids,
    category,
    counterparty,
    null as item
from category_corrections
where
    (application_id = %(application)s or cast(%(application)s as text) is null)
    and (cast(%(ids)s as uuid[]) is null or array[decision_id, transaction_id] && cast(%(ids)s as uuid[]))
order by decided_at desc
