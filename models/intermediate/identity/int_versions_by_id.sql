-- One row per contested version, in the line of versions that are the same payment under one first fingerprint.
-- An id is evidence, not truth: where it has come to name another payment, a new line starts.
with versions as (
    select
        *,
        -- The day's rows of this amount have changed ids, so their ids are positions or are minted afresh.
        bool_or(is_unlisted) over same_day and not bool_and(is_unlisted) over same_day
        and min(external_id) over same_day != max(external_id) over same_day as is_renumbered,
        count(*) over same_day as equal_count
    from {{ ref('bankdedup', 'int_versions_contested') }}
    window same_day as (partition by application_id, stream_id, amount, posted_date)
),

compared as (
    select
        *,
        abs(posted_date - lag(posted_date) over history) as moved_days,
        amount = lag(amount) over history as is_same_amount,
        description = lag(description) over history as is_same_text,
        (listed_date is distinct from lag(listed_date) over history)
        or coalesce(batch_key != lag(batch_key) over history, false) as is_listed_elsewhere,
        is_carried_over and balance != lag(balance) over history as is_later_in_balance,
        is_renumbered or lag(is_renumbered) over history as has_renumbering,
        lag(status) over history = 'pending' as was_pending,
        lag(is_unlisted) over history or is_unlisted or kind != 'snapshot' as is_exclusive
    from versions
    window history as (partition by application_id, row_key order by first_seen_at, fingerprint)
),

judged as (
    select
        *,
        not coalesce(
            case
                when moved_days is null then false
                when action = 'modify' then true
                -- A position may have passed to an equal row, so the day's rows are compared by content.
                when has_renumbering and not has_unique_ids and not was_pending then false
                -- An instalment can repeat the id, date and amount, in a later statement that adds up only with it.
                when moved_days = 0 and is_same_amount
                    then not (is_proven and (is_listed_elsewhere or coalesce(is_later_in_balance, false)))
                when has_unique_ids then moved_days <= {{ settle_days() }} or (is_same_amount and is_same_text)
                when has_renumbering or moved_days > {{ settle_days() }} then false
                else (was_pending or is_exclusive) and (is_same_amount or is_same_text or moved_days = 0)
            end,
            false
        ) as starts_line
    from compared
),

numbered as (
    select
        *,
        count(*) filter (where starts_line) over (
            partition by application_id, row_key order by first_seen_at, fingerprint
        ) as line_rank
    from judged
)

select
    *,
    case
        when line_rank = 1 then row_key
        else {{ scoped_id('application_id', 'cast(first_value(fingerprint) over oldest_first as text)') }}
    end as line_id,
    first_value(first_seen_at) over oldest_first as line_first_seen_at,
    row_number() over (
        partition by application_id, row_key, line_rank
        order by
            is_provisional and is_unlisted asc, last_seen_at desc, is_unlisted asc, action asc nulls last,
            status = 'pending' asc, line_number desc, fingerprint asc
    ) = 1 as is_line_head
from numbered
window oldest_first as (partition by application_id, row_key, line_rank order by first_seen_at, fingerprint)
