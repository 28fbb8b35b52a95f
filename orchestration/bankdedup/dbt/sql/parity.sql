-- The parity view of some applications, added up per method and currency.
with months as (
    select
        parity.*,
        parity.month > max(parity.month) over (partition by parity.application_id) - interval '6 months' as is_recent
    from unnest(cast(%(applications)s as text[])) as chosen (application_id)
    cross join lateral (select * from parity where parity.application_id = chosen.application_id offset 0) as parity
    where parity.method = any(%(methods)s)
),

totals as (
    select
        method,
        currency,
        sum(ledger_rows) as ledger_rows,
        sum(rows_lost) as rows_lost,
        sum(rows_doubled) as rows_doubled,
        sum(amount_lost) as amount_lost,
        sum(amount_doubled) as amount_doubled,
        100.0 * sum(rows_lost + rows_doubled) / nullif(sum(ledger_rows), 0) as rows_wrong_percent,
        100 * sum(amount_lost + amount_doubled) / nullif(sum(ledger_inflow + ledger_outflow), 0)
        as amount_wrong_percent,
        100.0 * sum(key_collisions) / nullif(sum(ledger_rows), 0) as key_collision_percent,
        coalesce(sum(ledger_inflow) filter (where is_recent), 0) as six_month_inflow,
        coalesce(sum(inflow_difference) filter (where is_recent), 0) as six_month_inflow_difference,
        coalesce(sum(ledger_outflow) filter (where is_recent), 0) as six_month_outflow,
        coalesce(sum(outflow_difference) filter (where is_recent), 0) as six_month_outflow_difference
    from months
    group by method, currency
)

select
    method,
    currency,
    ledger_rows,
    rows_lost,
    rows_doubled,
    round(rows_wrong_percent, 2) as rows_wrong_percent,
    amount_lost,
    amount_doubled,
    round(amount_wrong_percent, 2) as amount_wrong_percent,
    round(key_collision_percent, 2) as key_collision_percent,
    six_month_inflow,
    six_month_inflow_difference,
    six_month_outflow,
    six_month_outflow_difference,
    -- Judged before rounding, so that a tolerance of 0 allows no wrong row at all.
    coalesce(greatest(rows_wrong_percent, amount_wrong_percent), 100) <= cast(%(tolerance)s as numeric)
    as is_within_tolerance
from totals
order by currency, method
