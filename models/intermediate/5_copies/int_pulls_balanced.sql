-- One row per pull of a feed that states its balance, as the pull before it did: by how much the balance moved more
-- than the rows that it brought. Some banks count pending rows or lag behind, so a difference counts only if
-- another pull of the stream adds up, and neither neighbour is off by as much the other way.
with balances as (
    select
        application_id,
        stream_id,
        as_of,
        min(current_balance) - lag(min(current_balance)) over (partition by application_id, stream_id order by as_of)
            as balance_change
    from {{ ref('bankdedup', 'int_claims') }}
    where current_balance is not null and has_unique_ids and not has_failed
    group by application_id, stream_id, as_of
),

brought as (
    select
        application_id,
        stream_id,
        first_posted_at as as_of,
        sum(amount) as row_total
    from {{ ref('bankdedup', 'int_stream_rows') }}
    where status = 'posted'
    group by application_id, stream_id, first_posted_at
),

compared as (
    select
        application_id,
        stream_id,
        as_of,
        balances.balance_change * streams.amount_sign - coalesce(brought.row_total, 0) as difference,
        brought.row_total
    from balances
    inner join {{ ref('bankdedup', 'int_streams') }} as streams using (application_id, stream_id)
    left join brought using (application_id, stream_id, as_of)
    where balances.balance_change is not null
)

select
    application_id,
    stream_id,
    as_of,
    case
        when difference = 0 then 0
        when -difference in (lag(difference) over in_turn, lead(difference) over in_turn) then null
        when bool_or(difference = 0 and row_total != 0) over (partition by application_id, stream_id) then difference
    end as difference
from compared
window in_turn as (partition by application_id, stream_id order by as_of)
