-- One row per account, currency and day that is known or has rows: what moved, and the balance at its end.
-- A row in a foreign currency has a day of its own, with no coverage and no balance.
with moves as (
    select
        application_id,
        account_id,
        currency,
        day,
        {% for column in cashflow_amounts() -%}
        sum({{ column }}) as {{ column }},
        {% endfor -%}
        {% for column in cashflow_counts() -%}
        cast(sum({{ column }}) as integer) as {{ column }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ ref('bankdedup', 'int_cashflow_paired') }}
    group by application_id, day, account_id, currency
),

running as (
    select
        *,
        sum(coalesce(moves.inflow, 0) - coalesce(moves.outflow, 0)) over so_far as total_so_far,
        row_number() over so_far = 1 as is_first_day
    from moves
    full join {{ ref('bankdedup', 'int_account_calendar') }} using (application_id, account_id, currency, day)
    window so_far as (partition by application_id, account_id, currency order by day rows unbounded preceding)
)

select
    application_id,
    account_id,
    currency,
    day,
    {% for column in cashflow_amounts() + cashflow_counts() -%}
    {{ column }},
    {% endfor -%}
    is_first_day,
    is_debt,
    is_covered is true as is_covered,
    is_stated is true as is_stated,
    anchor_day,
    max(anchor_kind collate "C") over anchor as anchor_kind,
    total_so_far + max(anchor_balance - total_so_far) over anchor as balance
from running
window anchor as (partition by application_id, account_id, currency, anchor_day)
