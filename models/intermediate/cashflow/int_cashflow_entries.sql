-- One row per ledger row that could be half of a transfer or reversal, and one per account and day for all the rest.
-- Folding the rest here keeps the pairing small, with only one reading of the live view.
with posted as (
    select
        application_id,
        account_id,
        currency,
        posted_date,
        amount,
        description,
        not is_duplicate as is_kept,
        case
            when not is_duplicate and bool_or(amount > 0) over same_size and bool_or(amount < 0) over same_size
                then transaction_id
        end as entry_id,
        case
            when is_duplicate or amount >= 0 then null
            when {{ reads_as('overdraft_fee') }} then 'overdraft'
            when {{ reads_as('nsf_fee') }} then 'nsf'
        end as fee
    from {{ ref('bankdedup', 'transactions') }}
    where status = 'posted'
    window same_size as (partition by application_id, abs(amount))
)

select
    application_id,
    account_id,
    currency,
    posted_date as day,
    entry_id,
    max(abs(amount)) filter (where entry_id is not null) as size,
    -- Null on folded rows, which are then peers that each window of the pairing passes in one step.
    case when entry_id is not null then posted_date - date '2000-01-01' end as day_number,
    bool_or(amount > 0) as is_inflow,
    bool_or(entry_id is not null and {{ reads_as('transfer') }}) is true as reads_as_transfer,
    bool_or(entry_id is not null and amount > 0 and {{ reads_as('reversal') }}) is true as reads_as_reversal,
    cast(count(*) filter (where is_kept) as integer) as row_count,
    sum(amount) filter (where is_kept and amount > 0) as inflow,
    -sum(amount) filter (where is_kept and amount < 0) as outflow,
    sum(amount) filter (where amount > 0) as inflow_before_dedup,
    -sum(amount) filter (where amount < 0) as outflow_before_dedup,
    cast(count(*) filter (where fee = 'nsf') as integer) as nsf_fee_count,
    cast(count(*) filter (where fee = 'overdraft') as integer) as overdraft_fee_count
from posted
group by application_id, posted_date, account_id, currency, entry_id
