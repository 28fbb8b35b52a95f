-- One row per stream with balances and day: the ledger's total, with each transaction on the day that this stream
-- gives it, and the rows on which the two differ.
with groups as (
    select
        application_id,
        account_id,
        currency,
        coalesce(duplicate_of, transaction_id) as kept_id,
        sum(amount) filter (where not is_duplicate and status = 'posted') as kept_amount,
        min(listed_date) filter (where not is_duplicate) as kept_date,
        array_agg(stream_id order by is_duplicate, transaction_id) as stream_ids,
        array_agg(listed_date order by is_duplicate, transaction_id) as listed_dates,
        array_agg(amount order by is_duplicate, transaction_id) as amounts,
        array_agg(transaction_id order by is_duplicate, transaction_id) as transaction_ids
    from {{ ref('bankdedup', 'int_rows_flagged') }}
    where status = 'posted' or removal_reason = 'excluded'
    group by application_id, account_id, currency, coalesce(duplicate_of, transaction_id)
),

placed as (
    select
        groups.*,
        streams.stream_id,
        array_position(groups.stream_ids, streams.stream_id) as own_position
    from groups
    inner join {{ ref('bankdedup', 'int_streams') }} as streams
        on
            groups.application_id = streams.application_id
            and groups.account_id = streams.account_id
            and groups.currency = streams.currency
    where not isempty(streams.proven_days) or streams.suspect_claim_ids is not null
)

select
    application_id,
    stream_id,
    coalesce(listed_dates[own_position], kept_date) as day,
    sum(kept_amount) as ledger_total,
    jsonb_agg(coalesce(transaction_ids[own_position], kept_id))
    filter (where amounts[own_position] is distinct from kept_amount) as differing_ids
from placed
group by application_id, stream_id, coalesce(listed_dates[own_position], kept_date)
