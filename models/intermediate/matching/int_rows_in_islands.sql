-- One row per row, in its island: the account's rows of one amount, cut wherever no date is near the one before.
-- Only rows of one island can pair. Equal rows of one stream and day are numbered, since each may pair only once.
with ordered as (
    select
        *,
        row_number() over same_day as occurrence,
        first_value(transaction_id) over same_day as first_equal_id,
        lead(true) over same_day as has_later_equal,
        coalesce(
            match_date - lag(match_date) over same_amount
            > greatest({{ shift_days() }}, least(coalesce(match_date - purchase_date, 0), {{ settle_days() }})),
            true
        ) as starts_island
    from {{ ref('int_rows_placed') }}
    window
        same_day as (
            partition by application_id, amount, account_id, currency, solitary_id, match_date, stream_bit
            order by is_risky_repeat is true, tie_rank, transaction_id
        ),
        same_amount as (partition by application_id, amount, account_id, currency, solitary_id order by match_date)
)

select
    *,
    count(*) filter (where starts_island) over (
        partition by application_id order by amount, account_id, currency, solitary_id, match_date
    ) as island
from ordered
