-- One row per contested version, with the row that it is a version of.
-- Snapshots are compared as multisets of date and amount: what one lacks and another has anew is the same row, under
-- another id or text. A row keeps the id of its first version.
with heads as (
    select
        *,
        min(claim_id) filter (where is_unlisted) over same_day as one_lapsed_claim_id,
        max(claim_id) filter (where is_unlisted) over same_day as other_lapsed_claim_id,
        max(balance) filter (where is_unlisted) over same_day as lapsed_balance
    from {{ ref('int_versions_by_id') }}
    window same_day as (partition by application_id, stream_id, amount, currency, posted_date, status, is_line_head)
),

-- A line that was once listed beside a lapsed one, or whose balance follows on from it, is a real repeat of it.
freed as (
    select
        *,
        is_line_head and one_lapsed_claim_id is not null
        and not array[one_lapsed_claim_id, other_lapsed_claim_id] && coalesce(
            case when is_unlisted then earlier_claim_ids else claim_id || earlier_claim_ids end, '{}'
        )
        and (is_unlisted or not is_proven or balance - amount is distinct from coalesce(lapsed_balance, 'NaN')) as is_free
    from heads
),

slotted as (
    select
        *,
        case when is_free then row_number() over generation end as slot
    from freed
    window generation as (
        partition by
            application_id, stream_id, amount, currency, posted_date, status, is_free, is_unlisted,
            case when is_unlisted and kind = 'snapshot' then pull_id end
        order by line_first_seen_at, description, line_id
    )
),

merged as (
    select
        *,
        first_value(line_id) over (same_row order by line_first_seen_at, line_id) as head_transaction_id,
        is_line_head
        and row_number() over (same_row order by is_unlisted asc, last_seen_at desc, fingerprint asc) = 1 as is_current
    from slotted
    window same_row as (
        partition by
            application_id, stream_id, amount, currency, posted_date, status, slot,
            case when slot is null then fingerprint end
    )
)

select
    *,
    first_value(head_transaction_id) over (
        partition by application_id, line_id order by is_line_head desc
    ) as transaction_id
from merged
