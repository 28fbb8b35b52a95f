-- One row per application, currency and month, over all accounts. A month with no coverage and no rows is null.
{% set money, counts = cashflow_amounts(), cashflow_counts() -%}
with days as (
    select
        application_id,
        currency,
        day,
        day - cast(date_part('day', day) as integer) + 1 as month,
        {% for column in money + counts -%}
        sum({{ column }}) as {{ column }},
        {% endfor -%}
        count(*) filter (where is_first_day) as new_accounts,
        count(*) filter (where is_first_day and is_debt is not true) as new_cash_accounts,
        count(*) filter (where is_covered) as covered_accounts,
        -- What is owed on a card or a loan is not an overdraft, and savings do not cure one.
        sum(balance) filter (where not is_debt) as balance,
        count(balance) filter (where not is_debt) as balance_count,
        bool_or(balance < 0) filter (where not is_debt) as is_negative
    from {{ ref('bankdedup', 'int_cashflow_days') }}
    group by application_id, currency, day
),

months as (
    select
        application_id,
        currency,
        month,
        {% for column in money + counts + ['covered_accounts', 'balance_count'] -%}
        coalesce(sum({{ column }}), 0) as {{ column }},
        {% endfor -%}
        count(*) filter (where covered_accounts > 0) as days_covered,
        round(avg(balance), 2) as average_daily_balance,
        min(balance) as lowest_daily_balance,
        count(balance) as days_with_balance,
        count(*) filter (where is_negative) as negative_days,
        sum(sum(new_accounts)) over all_months as account_count,
        sum(sum(new_cash_accounts)) over all_months as cash_account_count,
        -- Each month also stands in for the unknown months that follow it.
        coalesce(lead(month) over (all_months order by month) - 1, month) as last_unknown_day
    from days
    group by application_id, currency, month
    window all_months as (partition by application_id, currency)
)

select
    application_id,
    currency,
    each_month as month,
    {% for column in money -%}
    case when is_known then {{ column }} end as {{ column }},
    {% endfor -%}
    case when is_known then inflow - outflow end as net,
    case when is_known then inflow - transfers_in - reversals_in end as adjusted_inflow,
    {% for column in counts -%}
    case when is_known then cast({{ column }} as integer) end as {{ column }},
    {% endfor -%}
    case when has_balance then average_daily_balance end as average_daily_balance,
    case when has_balance then lowest_daily_balance end as lowest_daily_balance,
    case when has_balance then cast(negative_days as integer) end as negative_days,
    cast(case when has_balance then days_with_balance else 0 end as integer) as days_with_balance,
    cast(case when is_known then days_covered else 0 end as integer) as days_covered,
    not is_known or covered_accounts < account_count * days_in_month as is_partial,
    not has_balance or balance_count < cash_account_count * days_in_month as is_balance_partial,
    cast(sum(own_rows) over (partition by application_id, each_month) - own_rows as integer) as other_currency_rows
from months
-- The planner expects 10 rows of an array and 1,000 of a series, which would make it compile the whole query.
cross join unnest(array(
    select cast(generate_series(cast(month as timestamp), last_unknown_day, interval '1 month') as date)
)) as each_month
cross join lateral (
    select
        each_month = month and (days_covered > 0 or row_count > 0) as is_known,
        each_month = month and days_with_balance > 0 as has_balance,
        cast(each_month + interval '1 month' as date) - each_month as days_in_month,
        case when each_month = month then row_count else 0 end as own_rows
) as facts
