-- One row per posted row, and whether pure coverage blocks keep it: the stream with the latest end date wins its
-- whole range, and each next one adds only earlier dates.
with blocks as (
    select
        *,
        min(posted_date) over stream as block_start,
        max(posted_date) over stream as block_end
    from {{ ref('bankdedup', 'posted_rows_ranked') }}
    window stream as (partition by application_id, account_id, stream_id)
)

select
    application_id,
    account_id,
    transaction_id,
    duplicate_of,
    posted_date,
    amount,
    currency,
    coalesce(posted_date < min(block_start) over fresher_blocks, true) as is_kept,
    cast(null as boolean) as is_collision
from blocks
window fresher_blocks as (
    partition by application_id, account_id
    order by block_end desc, priority asc, stream_id asc
    groups between unbounded preceding and 1 preceding
)
