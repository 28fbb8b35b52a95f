-- Every row that shares a payment with one of the given rows, the kept row first, with the latest decision about it.
with decided as (
    select distinct on (subject_id)
        subject_id,
        decision
    from stg_people__decisions
    where application_id = %(application)s
    order by subject_id asc, decided_at desc
)

select
    flagged.*,
    coalesce(flagged.duplicate_of, flagged.transaction_id) as kept_id,
    matched.pair_id,
    matched.is_chosen,
    matched.is_copy,
    matched.is_suspect,
    priorities.priority,
    decided.decision
from transactions as flagged
inner join int_rows_matched as matched
    on flagged.payment_id = matched.payment_id and flagged.transaction_id = matched.transaction_id
left join stg_policy__source_priority as priorities
    on lower(matched.source) = priorities.source and coalesce(matched.account_type, '') = priorities.account_type
left join decided on flagged.transaction_id = decided.subject_id
where
    flagged.application_id = %(application)s and matched.application_id = %(application)s
    -- As an array, the filter reaches the index below the view's window.
    and flagged.payment_id = any(array(
        select named.payment_id from int_rows_matched as named
        where named.application_id = %(application)s and named.transaction_id = any(%(ids)s)
    ))
order by kept_id, flagged.is_duplicate, priorities.priority, flagged.transaction_id
