{{ config(materialized='per_application', meta={'key': ['claim_id']}) }}

-- One row per claim, with the days that it lists, the days that it has in full, and the days that it proves.
-- Pages with one as-of time are one pull.
with pages as (
    select
        *,
        bool_or(page_key is not null) over (partition by application_id, stream_id, as_of) as is_paged,
        row_number() over (partition by application_id, source, as_of, total_rows, page_key order by claim_id)
        = 1 as is_new_page
    from {{ ref('bankdedup', 'int_claims_chained') }}
),

-- A page names only the accounts that it has rows of, so pages are counted over all accounts.
counted as (
    select
        *,
        case
            when
                kind = 'sync'
                then bool_or(not has_more) over (partition by application_id, source, kind order by as_of desc)
            when page_key is null then page_rows >= total_rows
            else sum(page_rows) filter (where is_new_page and page_key is not null) over (
                partition by application_id, source, as_of, total_rows
            ) >= total_rows
        end as has_all_pages
    from pages
),

pulls as (
    select
        *,
        array_agg(claim_id) over pull as pull_claim_ids,
        min(claim_id) over pull as pull_id,
        min(first_date) over pull as pull_first_date,
        max(last_date) over pull as pull_last_date,
        not bool_or(has_failed) over pull and bool_or(coalesce(has_all_pages, not has_more)) over pull as is_whole,
        min(first_date) filter (where kind = 'sync') over (partition by application_id, stream_id) as first_sync_date
    from counted
    window pull as (partition by application_id, stream_id, as_of, case when not is_paged then list_id end)
),

spans as (
    select
        *,
        case
            when kind = 'sync' and is_whole then first_sync_date
            when is_whole then pull_first_date
            else first_row_date
        end as from_date,
        case
            when kind = 'sync' and is_whole then coalesce(period_end, greatest(pull_date, pull_last_date))
            when is_whole then pull_last_date
            else last_row_date
        end as to_date,
        -- The day of a pull is incomplete, unless the bank has closed it with a balance.
        case
            when closing_balance is not null and opening_balance is not null and not is_interim then null
            else greatest(pull_date, last_row_date)
        end as open_date,
        -- A partial pull may have been cut inside its first or its last day.
        case when is_whole then 0 else 1 end as cut_days
    from pulls
),

ranged as (
    select
        *,
        case
            when kind = 'notice' or has_failed or (kind = 'sync' and not is_whole) then 'empty'
            else {{ days_between('from_date + cut_days', 'least(to_date - cut_days, open_date - 1)') }}
        end as complete_days
    from spans
)

select
    application_id,
    claim_id,
    delivery_id,
    stream_id,
    pull_id,
    pull_claim_ids,
    kind,
    as_of,
    is_whole,
    is_interim,
    is_correction,
    has_unique_ids,
    balance_status,
    fault,
    first_date,
    last_date,
    coalesce(opening_balance, implied_opening_balance) as opening_balance,
    coalesce(closing_balance, implied_opening_balance + row_total) as closing_balance,
    row_count,
    row_total,
    difference,
    continues_after,
    coalesce(first_row_date < period_start, false) as has_earlier_rows,
    {{ days_between('from_date', 'to_date') }} as claimed_days,
    -- A bank that ignores the dates asked for lists other days too. A statement's stray rows belong to its period.
    case
        when has_unique_ids or closing_balance is not null or continues_after is not null
            then {{ days_between('from_date', 'to_date') }}
        else {{ days_between('least(from_date, first_row_date)', 'greatest(to_date, last_row_date)') }}
    end as listed_days,
    complete_days,
    -- Running balances vouch only for the days between the first row and the last.
    case
        when balance_status != 'proven' or is_interim then 'empty'
        when closing_balance is not null then complete_days
        else complete_days * {{ days_between('first_row_date + 1', 'last_row_date - 1') }}
    end as proven_days
from ranged
