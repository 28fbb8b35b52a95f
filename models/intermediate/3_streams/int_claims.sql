{{ config(materialized='per_application', meta={'key': ['claim_id']}) }}

-- One row per claim, in its stream, with what its own balances and its neighbours' prove.
with continued as (
    select
        application_id,
        other_piece_id as piece_id,
        max(upper(continued_days)) - 1 as continued_date
    from {{ ref('bankdedup', 'int_piece_links') }}
    where continued_days is not null and reason = 'label'
    group by application_id, other_piece_id
),

claims as (
    select
        claims.*,
        coalesce(pieces.stream_id, claims.label) as stream_id,
        coalesce(pieces.is_label_split, false) as is_label_split,
        continued.continued_date,
        balances.opening_balance,
        balances.closing_balance,
        coalesce(balances.states_closing_balance, false) as states_closing_balance,
        balances.row_total,
        balances.difference,
        balances.fault,
        coalesce(balances.balance_status, 'unverified') as own_status
    from {{ ref('bankdedup', 'int_claims_dated') }} as claims
    left join {{ ref('bankdedup', 'int_claims_balanced') }} as balances using (application_id, claim_id)
    left join {{ ref('bankdedup', 'int_piece_accounts') }} as pieces using (application_id, piece_id)
    left join continued using (application_id, piece_id)
),

-- OFX states only a closing balance, so the statement that ends the day before supplies the opening one.
-- So does an earlier download that starts on the same day, if the two imply the same one.
judged as (
    select
        *,
        case
            when own_status != 'unverified' then own_status
            when closing_balance - last_value(closing_balance) over day_before = row_total then 'proven'
            when
                closing_balance - row_total = lag(closing_balance - row_total) over same_start
                and row_total != lag(row_total) over same_start
                then 'proven'
            else 'unverified'
        end as balance_status
    from claims
    window
        day_before as (
            partition by application_id, stream_id
            order by last_date
            range between unbounded preceding and interval '1 day' preceding
        ),
        same_start as (partition by application_id, stream_id, first_date order by as_of, claim_id)
),

-- If a claim opens on the balance that the one before it closed on, `continues_after` is that claim's last day: the two
-- then share no row, even where their dates touch or it holds a row with an older date. Without balances, rows show it.
chained as (
    select
        *,
        case
            when
                balance_status = 'proven' and lag(balance_status) over in_turn = 'proven'
                and opening_balance = lag(opening_balance + row_total) over in_turn
                and lag(row_total) over in_turn != 0 and lag(last_date) over in_turn <= first_date
                then lag(last_date) over in_turn
            else continued_date
        end as continues_after
    from judged
    window in_turn as (partition by application_id, stream_id order by last_date, first_date, as_of, claim_id)
)

select
    application_id,
    claim_id,
    delivery_id,
    stream_id,
    label,
    is_label_split,
    own_piece_id,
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
    balance_status,
    fault,
    note,
    pdf_producer,
    pdf_created_at,
    pdf_modified_at,
    first_date,
    last_date,
    opening_balance,
    closing_balance,
    current_balance,
    current_balance_date,
    row_count,
    row_total,
    difference,
    continues_after,
    has_earlier_rows,
    claimed_days,
    -- A bank that ignores the dates asked for lists other days too. A statement's stray rows belong to its period, and
    -- a pull that starts within a day has only a part of that day.
    case
        when has_unique_ids or states_closing_balance or continues_after is not null then claimed_days
        when is_feed and first_row_date = first_date - 1 then claimed_days
        else range_merge(claimed_days, {{ days_between('first_row_date', 'last_row_date') }})
    end as listed_days,
    complete_days,
    -- Running balances vouch only for the days between the first row and the last.
    case
        when balance_status != 'proven' or is_interim then 'empty'
        when states_closing_balance then complete_days
        else complete_days * {{ days_between('first_row_date + 1', 'last_row_date - 1') }}
    end as proven_days
from chained
