-- One row per account, currency and month that the application spans. A month with no coverage and no rows is null.
with totals as (
    select
        application_id,
        transactions.account_id,
        transactions.currency,
        {{ month_of('transactions.posted_date') }} as month,
        transactions.amount > 0 as is_in,
        not transactions.is_duplicate as is_kept,
        categories.category,
        categories.fee_kind,
        categories.is_in_revenue,
        sum(abs(transactions.amount)) as total,
        count(*) as row_count
    from {{ ref('bankdedup', 'transactions') }} as transactions
    left join {{ ref('bankdedup', 'int_payments_categorised') }} as categories using (application_id, payment_id)
    where transactions.status = 'posted'
    group by application_id, month, account_id, currency, is_in, is_kept, category, fee_kind, is_in_revenue
),

moves as (
    select
        application_id,
        account_id,
        currency,
        month,
        sum(total) filter (where is_in) as inflow_before_dedup,
        sum(total) filter (where not is_in) as outflow_before_dedup,
        sum(kept_in) as inflow,
        sum(kept_out) as outflow,
        sum(kept_in - kept_out) as net,
        sum(kept_in - kept_out) filter (where is_in_revenue) as adjusted_inflow,
        sum(kept_in) filter (where category = 'own_transfer') as transfers_in,
        sum(kept_in) filter (where category in ('returned_payment', 'refund')) as reversals_in,
        sum(kept_in) filter (where category = 'financing') as financing_in,
        sum(kept_in) filter (where category = 'card_credit') as card_credits_in,
        sum(case when is_in_revenue then kept_out else kept_in end) filter (where category = 'returned_deposit')
        as returned_deposits_in,
        sum(kept_in) filter (where category = 'disputed') as disputed_in,
        sum(kept_in) filter (where category = 'other') as other_in,
        sum(kept_out) filter (where category = 'own_transfer') as transfers_out,
        sum(kept_out) filter (where category = 'debt_payment') as debt_payments_out,
        sum(kept_rows) as row_count,
        sum(kept_rows) filter (where fee_kind = 'nsf') as nsf_fee_count,
        sum(kept_rows) filter (where fee_kind = 'overdraft') as overdraft_fee_count,
        sum(kept_rows) filter (where category = 'revenue') as deposit_count,
        -- Some banks show only the fee for an item that they returned, and some charge none.
        greatest(
            sum(kept_rows) filter (where category = 'returned_payment' and is_in),
            sum(kept_rows) filter (where fee_kind = 'nsf')
        ) as returned_item_count,
        sum(kept_rows) filter (where category = 'returned_deposit' and not is_in) as returned_deposit_count
    from totals
    cross join lateral (
        select
            case when is_kept and is_in then total else 0 end as kept_in,
            case when is_kept and not is_in then total else 0 end as kept_out,
            case when is_kept then row_count else 0 end as kept_rows
    ) as kept
    group by application_id, account_id, currency, month
),

days as (
    select
        application_id,
        account_id,
        currency,
        {{ month_of('day') }} as month,
        bool_or(is_debt) as is_debt,
        count(*) filter (where is_covered) as days_covered,
        count(balance) as days_with_balance,
        round(avg(balance), 2) as average_daily_balance,
        min(balance) as lowest_daily_balance,
        count(*) filter (where balance < 0 and not is_debt) as negative_days
    from {{ ref('bankdedup', 'int_account_calendar') }}
    group by application_id, account_id, currency, month
),

-- Each known month also stands in for the unknown ones after it, and an account's first for those before it.
-- A balance alone, as a pull on the 1st gives, adds no month at either end.
known as (
    select
        *,
        bool_or(is_debt) over (partition by application_id, account_id, currency) as is_debt_account,
        greatest(
            case when lag(month) over account is null then min(month) over application else month end,
            min(month) filter (where days_covered > 0 or row_count > 0) over application
        ) as from_month,
        least(
            coalesce(lead(month) over account - 1, max(month) over application),
            max(month) filter (where days_covered > 0 or row_count > 0) over application
        ) as to_day
    from moves
    full join days using (application_id, account_id, currency, month)
    window
        application as (partition by application_id, currency),
        account as (partition by application_id, account_id, currency order by month)
)

select
    application_id,
    account_id,
    currency,
    each_month as month,
    is_debt_account as is_debt,
    {% for column in cashflow_amounts() + category_amounts() -%}
    case when is_known then coalesce({{ column }}, 0) end as {{ column }},
    {% endfor -%}
    {% for column in cashflow_counts() + category_counts() -%}
    case when is_known then cast(coalesce({{ column }}, 0) as integer) end as {{ column }},
    {% endfor -%}
    case when has_balance then average_daily_balance end as average_daily_balance,
    case when has_balance then lowest_daily_balance end as lowest_daily_balance,
    case when has_balance then cast(negative_days as integer) end as negative_days,
    cast(case when has_balance then days_with_balance else 0 end as integer) as days_with_balance,
    cast(covered_days as integer) as days_covered,
    covered_days < {{ days_in_month('each_month') }} as is_partial
from known
-- The planner expects 10 rows of an array and 1,000 of a series, which would make it compile the whole query.
cross join unnest(array(
    select cast(generate_series(cast(from_month as timestamp), to_day, interval '1 month') as date)
)) as each_month
cross join lateral (
    select
        each_month = month and (days_covered > 0 or row_count > 0) as is_known,
        each_month = month and days_with_balance > 0 as has_balance,
        case when each_month = month then coalesce(days_covered, 0) else 0 end as covered_days
) as facts
