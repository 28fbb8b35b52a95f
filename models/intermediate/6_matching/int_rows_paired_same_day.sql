{{ config(materialized='per_application', meta={'is_scratch': true, 'key': ['transaction_id']}) }}

-- One row per posted row that may pair, paired with the rows that share its day and occurrence in other streams.
-- In an account with one stream, only equal rows need a look.
-- An island is an account's rows of one amount, cut wherever a date is not near the one before.
{% set in_order -%}
    partition by application_id
    order by
        amount, account_id, currency, instalment_number, match_date, listing_stream_id, is_risky_repeat, tie_rank,
        purchase_date, transaction_id
    rows unbounded preceding
{%- endset -%}
with candidates as (
    select
        application_id,
        transaction_id,
        {% for column in [
            'account_id', 'stream_id', 'date_group', 'external_id', 'posted_date', 'purchase_date', 'listed_date',
            'amount', 'currency', 'description', 'balance', 'is_proven',
        ] -%}
        account_rows.{{ column }},
        {% endfor -%}
        coalesce(overrides.posting_date, account_rows.match_date) as match_date,
        overrides.posting_date is not null as is_late,
        -- Two files that each hold a part of some days list them together.
        case
            when account_rows.continued_days @> coalesce(overrides.posting_date, account_rows.match_date)
                then account_rows.continued_stream_id
            else account_rows.stream_id
        end as listing_stream_id,
        coalesce(overrides.instalment_number, 0) as instalment_number,
        coalesce(overrides.tie_rank, 0) as tie_rank,
        coalesce(overrides.is_risky_repeat, false) as is_risky_repeat,
        overrides.is_first_of_payee is not true and overrides.chosen_at is null
        and coalesce(equal_rows.pull_difference != 0, true) as may_be_repeat
    from {{ ref('bankdedup', 'int_account_rows') }} as account_rows
    left join {{ ref('bankdedup', 'int_row_overrides') }} as overrides using (application_id, transaction_id)
    left join {{ ref('bankdedup', 'int_equal_rows') }} as equal_rows using (application_id, transaction_id)
    where
        (account_rows.has_rivals or equal_rows.transaction_id is not null) and overrides.stands_apart is not true
        and (account_rows.status = 'posted' or (overrides.is_distinct and account_rows.stated_status = 'posted'))
),

neighbours as (
    select
        *,
        row_number() over in_order as position,
        (
            amount = lag(amount) over in_order and account_id = lag(account_id) over in_order
            and currency = lag(currency) over in_order and instalment_number = lag(instalment_number) over in_order
            and match_date - lag(match_date) over in_order
            <= greatest(
                {{ var('max_shift_days') }},
                least(coalesce(match_date - purchase_date, 0), {{ var('max_settle_days') }})
            )
        ) is not true as starts_island,
        match_date != lag(match_date) over in_order
        or listing_stream_id != lag(listing_stream_id) over in_order as starts_list
    from candidates
    window in_order as ({{ in_order }})
),

-- Equal rows of one stream and day are numbered, since each may pair only once.
numbered as (
    select
        *,
        max(position) filter (where starts_island) over in_order as island_start,
        position + 1 - max(position) filter (where starts_island or starts_list) over in_order as occurrence
    from neighbours
    window in_order as ({{ in_order }})
),

-- Where date groups differ, a shared day proves little. There each group pairs by itself, and the groups are lined up.
islands as (
    select
        *,
        first_value(transaction_id) over island as island,
        min(date_group) over island != max(date_group) over island as has_several_groups,
        min(match_date) over island != max(match_date) over island as has_several_days
    from numbered
    window island as (
        partition by application_id, island_start
        order by position rows between unbounded preceding and unbounded following
    )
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
    case
        when purchase_date != posted_date then purchase_date
        when listed_date > posted_date then posted_date
        when purchase_date = posted_date then match_date
    end as purchase_date,
    amount,
    currency,
    description,
    balance,
    instalment_number,
    is_late,
    is_proven,
    is_risky_repeat,
    occurrence > 1 and may_be_repeat as is_repeat,
    island,
    occurrence,
    has_several_groups,
    has_several_groups and has_several_days as is_lined_up,
    first_value(transaction_id) over (
        partition by
            application_id, island_start, match_date, occurrence,
            case when has_several_days then date_group end
        order by position
    ) as pair_id
from islands
