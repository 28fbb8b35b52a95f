{{ config(materialized='per_application', meta={'is_scratch': true}) }}

-- One row per posted row that may pair, paired with the rows that share its day and occurrence in other streams.
-- An island is an account's rows of one amount, cut wherever a date is not near the one before.
{% set same_amount = 'application_id, amount, account_id, currency, instalment_number' -%}
{% set in_order = 'match_date, listing_stream_id, is_risky_repeat, tie_rank nulls first, transaction_id' -%}
with candidates as (
    select
        account_rows.*,
        overrides.instalment_number,
        overrides.tie_rank,
        overrides.is_first_of_payee,
        coalesce(overrides.is_risky_repeat, false) as is_risky_repeat,
        overrides.chosen_at is not null as is_chosen
    from {{ ref('bankdedup', 'int_account_rows') }} as account_rows
    left join {{ ref('bankdedup', 'int_row_overrides') }} as overrides using (application_id, transaction_id)
    where overrides.stands_apart is not true and (account_rows.status = 'posted' or (overrides.is_distinct and account_rows.stated_status = 'posted'))
),

neighbours as (
    select
        *,
        row_number() over (partition by application_id order by amount, account_id, currency, instalment_number, {{ in_order }})
            as position,
        (match_date - lag(match_date) over by_date <= greatest(
            {{ var('max_shift_days') }}, least(coalesce(match_date - purchase_date, 0), {{ var('max_settle_days') }})
        )) is not true as starts_island,
        (match_date = lag(match_date) over by_date and listing_stream_id = lag(listing_stream_id) over by_date)
        is not true as is_first_equal,
        purchase_date = lag(coalesce(purchase_date, posted_date)) over by_date
        or balance = lag(balance) over by_date as is_linked
    from candidates
    window by_date as (partition by {{ same_amount }} order by {{ in_order }})
),

-- Equal rows of one stream and day are numbered, since each may pair only once.
numbered as (
    select
        *,
        max(position) filter (where starts_island) over so_far as island,
        position + 1 - max(position) filter (where is_first_equal) over so_far as occurrence
    from neighbours
    window so_far as (partition by application_id order by position rows unbounded preceding)
)

select
    application_id,
    transaction_id,
    account_id,
    stream_id,
    listing_stream_id,
    date_group,
    external_id,
    match_date,
    purchase_date,
    amount,
    currency,
    description,
    balance,
    instalment_number,
    is_proven,
    is_risky_repeat,
    occurrence > 1 and is_first_of_payee is not true and not is_chosen as is_repeat,
    island,
    occurrence,
    first_value(transaction_id) over (partition by application_id, island, match_date, occurrence order by position)
        as pair_id,
    bool_or(is_linked and not starts_island) over island is true as has_link,
    min(match_date) over island != max(match_date) over island
    and min(listing_stream_id) over island != max(listing_stream_id) over island as may_pair_across_days
from numbered
window island as (partition by application_id, island)
