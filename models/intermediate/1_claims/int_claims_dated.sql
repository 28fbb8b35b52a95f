{{ config(materialized='per_application', meta={'key': ['claim_id']}) }}

-- One row per claim, with its pull, the days that it claims, the days that it has in full, and its piece.
-- Pages with one as-of time are one pull.
with pages as (
    select
        *,
        coalesce(period_start, first_row_date) as first_date,
        coalesce(period_end, last_row_date) as last_date,
        bool_or(page_key is not null) over (partition by application_id, label, as_of) as is_paged,
        row_number() over (partition by application_id, source, as_of, total_rows, page_key order by claim_id)
        = 1 as is_new_page,
        min(label) over (partition by application_id, delivery_id) as first_label_on_page
    from {{ ref('bankdedup', 'stg_deliveries__claims') }}
),

-- A sync does not name its login, but accounts that have shared a page share one.
logins as (
    select
        *,
        min(first_label_on_page) over (partition by application_id, label) as login
    from pages
),

-- A page names only the accounts that it has rows of, so pages are counted over all accounts.
counted as (
    select
        *,
        case
            when kind = 'sync' then
                bool_or(not has_more) over (partition by application_id, source, kind, login order by as_of desc)
                or bool_or(not has_more and account_key is null) over (syncs order by as_of desc)
                or bool_or(not has_more) over (
                    syncs order by as_of range between current row and interval '1 hour' following
                )
            when page_key is null then page_rows >= total_rows
            else sum(page_rows) filter (where is_new_page and page_key is not null) over (
                partition by application_id, source, as_of, total_rows
            ) >= total_rows
        end as has_all_pages
    from logins
    window syncs as (partition by application_id, source, kind)
),

pulls as (
    select
        *,
        array_agg(claim_id) over pull as pull_claim_ids,
        min(claim_id) over pull as pull_id,
        min(first_date) over pull as pull_first_date,
        max(last_date) over pull as pull_last_date,
        not bool_or(has_failed) over pull and bool_or(coalesce(has_all_pages, not has_more)) over pull as is_whole,
        min(first_date) filter (where kind = 'sync') over (partition by application_id, label) as first_sync_date
    from counted
    window pull as (partition by application_id, label, as_of, case when not is_paged then list_id end)
),

spans as (
    select
        *,
        label || '~' || to_hex(pull_id) as own_piece_id,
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

moved as (
    select distinct
        application_id,
        stream_id as own_piece_id
    from {{ ref('bankdedup', 'stg_people__account_rules') }}
    where rule = 'move'
)

select
    application_id,
    claim_id,
    delivery_id,
    label,
    own_piece_id,
    -- A provider's id or a full number names one account. Anything less leaves each snapshot to find its own.
    case
        when moved.own_piece_id is not null then own_piece_id
        when account_key is null and not is_full_number and kind = 'snapshot' then own_piece_id
        else label
    end as piece_id,
    moved.own_piece_id is not null as is_moved,
    source,
    format,
    layout,
    connection,
    listing,
    account_key,
    account_digits,
    is_full_number,
    account_name,
    account_type,
    institution,
    currency,
    pull_id,
    pull_claim_ids,
    pull_date,
    kind,
    as_of,
    is_whole,
    is_interim,
    is_correction,
    has_failed,
    has_unique_ids,
    has_open_signs,
    note,
    pdf_producer,
    pdf_created_at,
    pdf_modified_at,
    is_feed,
    current_balance,
    current_balance_date,
    row_count,
    first_row_date,
    last_row_date,
    first_date,
    last_date,
    coalesce(first_row_date < period_start, false) as has_earlier_rows,
    {{ days_between('from_date', 'to_date') }} as claimed_days,
    case
        when kind = 'notice' or has_failed or (kind = 'sync' and not is_whole) then 'empty'
        else {{ days_between('from_date + cut_days', 'least(to_date - cut_days, open_date - 1)') }}
    end as complete_days
from spans
left join moved using (application_id, own_piece_id)
