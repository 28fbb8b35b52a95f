{{ config(materialized='per_application', meta={'key': ['claim_id', 'transaction_id']}) }}

-- One row per claim that does not add up and row of its account from around its period, its own or another's.
-- A row is unanswered if the other side has no row of its amount within a few days.
with suspect_days as (
    select
        claims.application_id,
        claims.claim_id,
        claims.difference * streams.amount_sign as difference,
        claims.claimed_days,
        streams.account_id,
        claims.first_date + generate_series(
            -{{ var('max_shift_days') }}, claims.last_date - claims.first_date + {{ var('max_shift_days') }} - 1
        ) as posted_date
    from {{ ref('bankdedup', 'int_claims') }} as claims
    inner join {{ ref('bankdedup', 'int_streams') }} as streams
        on claims.application_id = streams.application_id and claims.stream_id = streams.stream_id
    where claims.balance_status = 'suspect' and not isempty(claims.claimed_days)
),

nearby as (
    select
        days.claim_id,
        days.difference,
        days.claimed_days @> account_rows.listed_date as is_in_period,
        account_rows.*,
        days.claim_id = any(account_rows.claim_ids) as is_own
    from suspect_days as days
    inner join {{ ref('bankdedup', 'int_account_rows') }} as account_rows
        on
            days.application_id = account_rows.application_id
            and days.account_id = account_rows.account_id
            and days.posted_date = account_rows.posted_date
    where account_rows.status = 'posted'
)

select
    application_id,
    claim_id,
    difference,
    transaction_id,
    stream_id,
    posted_date,
    amount,
    description,
    confidence,
    line_number,
    is_own,
    is_in_period,
    case
        when is_own then count(*) filter (where not is_own) over around else count(*) filter (where is_own) over around
    end
    = 0 as is_unanswered
from nearby
window around as (
    partition by application_id, claim_id, amount
    order by posted_date
    range between interval '{{ var('max_shift_days') }} days' preceding
    and interval '{{ var('max_shift_days') }} days' following
)
