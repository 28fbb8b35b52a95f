-- One row per row, in its island: the rows of one bucket, cut wherever a date is not near the one before.
-- Only rows of one island can pair. Equal rows of one stream and day are numbered, since each may pair only once.
with neighbours as (
    select
        *,
        row_number() over in_order as position,
        (bucket = lag(bucket) over in_order and match_date - lag(match_date) over in_order <= greatest(
            {{ shift_days() }}, least(coalesce(match_date - purchase_date, 0), {{ settle_days() }})
        )) is not true as starts_island,
        (
            bucket = lag(bucket) over in_order
            and match_date = lag(match_date) over in_order
            and stream_bit = lag(stream_bit) over in_order
        ) is not true as is_first_equal,
        purchase_date = lag(coalesce(purchase_date, posted_date)) over in_order
        or balance = lag(balance) over in_order as is_linked,
        lead(match_date) over in_order = match_date and lead(stream_bit) over in_order = stream_bit as has_later_equal
    from {{ ref('bankdedup', 'int_rows_placed') }}
    window in_order as (partition by application_id order by bucket, match_date, stream_bit, tie_rank, transaction_id)
)

select
    *,
    max(position) filter (where starts_island) over so_far as island,
    position + 1 - max(position) filter (where is_first_equal) over so_far as occurrence
from neighbours
window so_far as (
    partition by application_id
    order by bucket, match_date, stream_bit, tie_rank, transaction_id rows unbounded preceding
)
