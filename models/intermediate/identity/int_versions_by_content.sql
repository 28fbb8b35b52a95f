-- One row per contested version, with the row that it is a version of.
-- Snapshots are compared as multisets of date and amount: what one lacks and another has anew is the same row, under
-- another id or text. A row keeps the id of its first version.
with heads as (
    select
        *,
        bool_or(is_unlisted) over same_day and is_line_head as is_compared,
        -- These lists travel with each row, so a day with very many equal rows is compared by count alone.
        array_agg(claim_id) filter (where is_unlisted and equal_count <= 200) over same_day as lapsed_claim_ids,
        string_agg(cast(claim_id || earlier_claim_ids as text), '')
        filter (where not is_unlisted and equal_count <= 200) over same_day as listed_in
    from {{ ref('bankdedup', 'int_versions_by_id') }}
    window same_day as (partition by application_id, stream_id, amount, currency, posted_date, status, is_line_head)
),

-- Each pull's lines take slots in turn. A line that was once listed beside another is a real repeat of it, so a lapsed
-- line passes over as many slots as it had such neighbours.
slotted as (
    select
        *,
        case
            when not is_compared then null
            when not is_unlisted then row_number() over generation
            else row_number() over generation + greatest(
                cardinality(string_to_array(listed_in, cast(claim_id as text))) - 1,
                (
                    select count(*) from unnest(lapsed_claim_ids) as lapsed (id)
                    where lapsed.id = any(earlier_claim_ids)
                )
            )
        end as slot
    from heads
    window generation as (
        partition by
            application_id, stream_id, amount, currency, posted_date, status, is_compared,
            is_unlisted, case when is_unlisted and kind = 'snapshot' then pull_id end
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
