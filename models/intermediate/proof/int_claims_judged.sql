-- One row per claim, with a balance_status: proven by its balances, suspect, or unverified.
with claims as (
    select
        claims.*,
        coalesce(sums.row_total, 0) as row_total,
        sums.has_balance_chain,
        sums.implied_opening_balance,
        coalesce(claims.period_start, claims.first_row_date) as first_date,
        coalesce(claims.period_end, claims.last_row_date) as last_date,
        claims.closing_balance - claims.opening_balance - coalesce(sums.row_total, 0) as difference
    from {{ ref('bankdedup', 'stg_deliveries__claims') }} as claims
    left join {{ ref('bankdedup', 'int_claims_summed') }} as sums
        on claims.application_id = sums.application_id and claims.claim_id = sums.claim_id
),

-- OFX states only a closing balance, so the statement that ends the day before supplies the opening one.
continued as (
    select
        *,
        last_value(coalesce(closing_balance, implied_opening_balance + row_total))
            over day_before
            as previous_closing_balance,
        -- So does an earlier download that starts on the same day, if the two imply the same one.
        closing_balance - row_total = lag(closing_balance - row_total) over same_start
        and row_total != lag(row_total) over same_start as has_same_opening
    from claims
    window
        day_before as (
            partition by application_id, stream_id
            order by last_date
            range between unbounded preceding and interval '1 day' preceding
        ),
        same_start as (partition by application_id, stream_id, first_date order by as_of, claim_id)
)

select
    *,
    case
        when fault is not null or difference != 0 then 'suspect'
        when difference = 0 or implied_opening_balance is not null then 'proven'
        -- A feed's running balances may also count pending rows, or follow another order.
        when has_balance_chain and not is_feed then 'suspect'
        when closing_balance - previous_closing_balance = row_total or has_same_opening then 'proven'
        else 'unverified'
    end as balance_status
from continued
