-- One row per classic method, account, currency and month: what the method loses and doubles against `ledger`.
with verdicts as (
    select
        'composite_key' as method,
        *
    from {{ ref('bankdedup', 'classic_composite_key') }}
    union all
    select
        'coverage_blocks' as method,
        *
    from {{ ref('bankdedup', 'classic_coverage_blocks') }}
),

-- A method that keeps another source's copy has kept the transaction, whatever date that copy bears.
dated as (
    select
        *,
        first_value(posted_date) over (
            partition by application_id, coalesce(duplicate_of, transaction_id), method
            order by duplicate_of nulls first, transaction_id
        ) as ledger_date
    from verdicts
),

-- Equal rows of one day are interchangeable, so only their number is compared.
counted as (
    select
        application_id,
        method,
        account_id,
        currency,
        cast(date_trunc('month', cast(ledger_date as timestamp)) as date) as month,
        amount,
        count(*) filter (where duplicate_of is null) as ledger_rows,
        count(*) filter (where is_kept) - count(*) filter (where duplicate_of is null) as surplus,
        sum(cast(is_collision as integer)) as key_collisions
    from dated
    group by application_id, ledger_date, amount, method, account_id, currency
),

months as (
    select
        application_id,
        method,
        account_id,
        currency,
        month,
        cast(sum(ledger_rows) as integer) as ledger_rows,
        cast(sum(greatest(-surplus, 0)) as integer) as rows_lost,
        cast(sum(greatest(surplus, 0)) as integer) as rows_doubled,
        sum(greatest(-surplus, 0) * abs(amount)) as amount_lost,
        sum(greatest(surplus, 0) * abs(amount)) as amount_doubled,
        sum(ledger_rows * greatest(amount, 0)) as ledger_inflow,
        sum(ledger_rows * greatest(-amount, 0)) as ledger_outflow,
        sum(surplus * greatest(amount, 0)) as inflow_difference,
        sum(surplus * greatest(-amount, 0)) as outflow_difference,
        cast(sum(key_collisions) as integer) as key_collisions
    from counted
    group by application_id, method, account_id, currency, month
)

select
    application_id,
    method,
    account_id,
    currency,
    month,
    ledger_rows,
    rows_lost,
    rows_doubled,
    amount_lost,
    amount_doubled,
    ledger_inflow,
    ledger_outflow,
    inflow_difference,
    outflow_difference,
    sum(inflow_difference) over six_months as six_month_inflow_difference,
    sum(outflow_difference) over six_months as six_month_outflow_difference,
    key_collisions,
    round(cast(key_collisions as numeric) / nullif(ledger_rows, 0), 4) as key_collision_rate
from months
window six_months as (
    partition by application_id, method, account_id, currency order by month range interval '5 months' preceding
)
