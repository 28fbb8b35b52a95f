-- One row per ledger row that could be half of a transfer or reversal, and one per account and day for all the rest.
-- Folding the rest here keeps the pairing small, with only one reading of the live view.
with posted as (
    select
        application_id,
        account_id,
        transaction_id,
        currency,
        posted_date,
        amount,
        description,
        not is_duplicate as is_kept,
        not is_duplicate and amount != 0 and min(amount) over same_size != max(amount) over same_size as has_opposite
    from {{ ref('transactions') }}
    where status = 'posted'
    window same_size as (partition by application_id, abs(amount))
),

read as (
    select
        *,
        case when has_opposite then transaction_id end as entry_id,
        case
            when not is_kept or amount >= 0 then null
            when {{ reads_as('overdraft_fee') }} then 'overdraft'
            when {{ reads_as('nsf_fee') }} then 'nsf'
        end as fee
    from posted
)

select
    application_id,
    account_id,
    currency,
    posted_date as day,
    entry_id,
    max(abs(amount)) filter (where has_opposite) as size,
    bool_or(amount > 0) as is_inflow,
    bool_or(has_opposite and {{ reads_as('transfer') }}) is true as reads_as_transfer,
    bool_or(has_opposite and amount > 0 and {{ reads_as('reversal') }}) is true as reads_as_reversal,
    count(*) filter (where is_kept) as row_count,
    sum(amount) filter (where is_kept and amount > 0) as inflow,
    -sum(amount) filter (where is_kept and amount < 0) as outflow,
    sum(amount) filter (where amount > 0) as inflow_before_dedup,
    -sum(amount) filter (where amount < 0) as outflow_before_dedup,
    count(*) filter (where fee = 'nsf') as nsf_fee_count,
    count(*) filter (where fee = 'overdraft') as overdraft_fee_count
from read
group by application_id, account_id, currency, posted_date, entry_id
