-- One row per application and currency: the six calendar months that end with the application's latest covered one.
with months as (
    select
        *,
        coalesce(max(month) filter (where days_covered > 0) over application, max(month) over application) as last_month
    from {{ ref('bankdedup', 'cashflow_monthly') }}
    window application as (partition by application_id)
)

select
    application_id,
    currency,
    cast(last_month - interval '5 months' as date) as first_month,
    last_month,
    {% for column in cashflow_amounts() + ['net', 'adjusted_inflow'] -%}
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
    cast(sum(other_currency_rows) as integer) as other_currency_rows
from months
where month > last_month - interval '6 months' and month <= last_month
group by application_id, currency, last_month
