-- One row per claim. If it opens on the balance that the claim before it closed on, `continues_after` is that claim's
-- last day: the two then share no row, even where their dates touch or it holds a row with an older date.
with claims as (
    select
        *,
        case when balance_status = 'proven' then coalesce(opening_balance, implied_opening_balance) end as proven_opening
    from {{ ref('bankdedup', 'int_claims_judged') }}
)

select
    *,
    case
        when
            proven_opening = lag(proven_opening + row_total) over in_turn and lag(row_total) over in_turn != 0
            and lag(last_date) over in_turn <= first_date
            then lag(last_date) over in_turn
    end as continues_after
from claims
window in_turn as (partition by application_id, stream_id order by last_date, first_date, as_of, claim_id)
