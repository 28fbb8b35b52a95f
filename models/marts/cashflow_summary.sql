-- One row per application and currency: the six calendar months that end with the application's last whole one.
with spans as (
    select
        *,
        min(month) filter (where days_covered > 0) over application as first_covered_month,
        max(month) filter (where days_covered > 0) over application as last_covered_month
    from {{ ref('bankdedup', 'cashflow_monthly') }}
    window application as (partition by application_id)
),

-- A month between two covered ones is over, whatever days it lacks. With no whole month, the latest has to do.
months as (
    select
        *,
        coalesce(
            max(month) filter (
                where days_covered = {{ days_in_month('month') }}
                or (month > first_covered_month and month < last_covered_month)
            ) over application,
            last_covered_month,
            max(month) over application
        ) as last_month
    from spans
    window application as (partition by application_id)
),

debts as (
    select
        application_id,
        currency,
        count(*) as active_debt_count,
        sum(monthly_cost) as monthly_debt_service
    from {{ ref('bankdedup', 'recurring_payments') }}
    where is_debt and is_active
    group by application_id, currency
)

select
    application_id,
    currency,
    cast(last_month - interval '5 months' as date) as first_month,
    last_month,
    {% for column in cashflow_amounts() -%}
    sum({{ column }}) as {{ column }},
    {% endfor -%}
    {% for column in cashflow_counts() -%}
    cast(sum({{ column }}) as integer) as {{ column }},
    {% endfor -%}
    round(sum(average_daily_balance * days_with_balance) / nullif(sum(days_with_balance), 0), 2)
    as average_daily_balance,
    min(lowest_daily_balance) as lowest_daily_balance,
    {% for column in ['negative_days', 'days_with_balance', 'days_covered'] -%}
    cast(sum({{ column }}) as integer) as {{ column }},
    {% endfor -%}
    count(*) filter (where not is_partial) < 6 as is_partial,
    count(*) filter (where not is_balance_partial) < 6 as is_balance_partial,
    cast(sum(other_currency_rows) as integer) as other_currency_rows,
    {% for column in category_amounts() -%}
    sum({{ column }}) as {{ column }},
    {% endfor -%}
    {% for column in category_counts() -%}
    cast(sum({{ column }}) as integer) as {{ column }},
    {% endfor -%}
    round(avg(adjusted_inflow), 2) as monthly_revenue,
    cast(coalesce(active_debt_count, 0) as integer) as active_debt_count,
    coalesce(monthly_debt_service, 0) as monthly_debt_service,
    case when avg(adjusted_inflow) > 0 then round(coalesce(monthly_debt_service, 0) / avg(adjusted_inflow), 4) end
    as debt_service_share
from months
left join debts using (application_id, currency)
where month > last_month - interval '6 months' and month <= last_month
group by application_id, currency, last_month, active_debt_count, monthly_debt_service
