-- One row per row on which the stored copy and the live view differ.
with sides as (
    select
        application_id,
        transaction_id,
        cast(live as text) as content,
        1 as side
    from {{ ref('bankdedup', 'transactions') }} as live
    union all
    select
        application_id,
        transaction_id,
        cast(stored as text) as content,
        -1 as side
    from {{ ref('bankdedup', 'stored_transactions') }} as stored
)

select
    application_id,
    'transaction ' || transaction_id as subject,
    case when sum(side) > 0 then 'the stored copy lacks its live form' else 'the live view lacks its stored form' end
        as problem
from sides
group by application_id, transaction_id, content
having sum(side) != 0
