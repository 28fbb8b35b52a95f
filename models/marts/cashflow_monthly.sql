-- One row per application, currency and month, over all accounts. What is not known is null, never zero.
with months as (
    select
        application_id,
        months.currency,
        months.month,
        {% for column in cashflow_amounts() + category_amounts() + cashflow_counts() + category_counts() -%}
        sum(months.{{ column }}) as {{ column }},
        {% endfor -%}
        bool_or(months.is_partial) as is_partial,
        bool_or(months.inflow is null and months.is_debt is not true) as lacks_cash_account,
        bool_or(months.days_with_balance < {{ days_in_month('months.month') }})
        filter (where months.is_debt is not true) as lacks_balance,
        -- Rows in a foreign currency have no coverage of their own, so their account is not missing.
        array_agg({{ account_label('accounts.account_type', 'accounts.last_digits') }} order by account_id)
        filter (where months.is_partial and months.is_debt is not null) as missing_accounts
    from {{ ref('bankdedup', 'cashflow_account_monthly') }} as months
    left join {{ ref('bankdedup', 'accounts') }} as accounts using (application_id, account_id)
    group by application_id, months.currency, months.month
),

-- What is owed on a card or a loan is not an overdraft, and savings do not cure one.
days as (
    select
        application_id,
        currency,
        day,
        bool_or(is_covered) as is_covered,
        sum(balance) filter (where not is_debt) as balance,
        bool_or(balance < 0) filter (where not is_debt) as is_negative
    from {{ ref('bankdedup', 'int_account_calendar') }}
    group by application_id, currency, day
),

balances as (
    select
        application_id,
        currency,
        {{ month_of('day') }} as month,
        count(*) filter (where is_covered) as days_covered,
        count(balance) as days_with_balance,
        round(avg(balance), 2) as average_daily_balance,
        min(balance) as lowest_daily_balance,
        count(*) filter (where is_negative) as negative_days
    from days
    group by application_id, currency, month
)

select
    application_id,
    currency,
    month,
    {% for column in cashflow_amounts() if column != 'adjusted_inflow' -%}
    case when is_known then {{ column }} end as {{ column }},
    {% endfor -%}
    -- Savings that only earn interest do not show that nothing was earned in the account that is missing.
    case when adjusted_inflow != 0 or not lacks_cash_account then adjusted_inflow end as adjusted_inflow,
    {% for column in cashflow_counts() -%}
    case when is_known then cast({{ column }} as integer) end as {{ column }},
    {% endfor -%}
    average_daily_balance,
    lowest_daily_balance,
    case when days_with_balance > 0 then cast(negative_days as integer) end as negative_days,
    cast(coalesce(days_with_balance, 0) as integer) as days_with_balance,
    cast(coalesce(days_covered, 0) as integer) as days_covered,
    is_partial,
    lacks_balance is not false as is_balance_partial,
    cast(coalesce(sum(row_count) over (partition by application_id, month), 0) - coalesce(row_count, 0) as integer)
    as other_currency_rows,
    {% for column in category_amounts() -%}
    case when is_known then {{ column }} end as {{ column }},
    {% endfor -%}
    {% for column in category_counts() -%}
    case when is_known then cast({{ column }} as integer) end as {{ column }},
    {% endfor -%}
    coalesce(missing_accounts, '{}') as missing_accounts
from months
left join balances using (application_id, currency, month)
cross join lateral (select row_count > 0 or not lacks_cash_account as is_known) as facts
