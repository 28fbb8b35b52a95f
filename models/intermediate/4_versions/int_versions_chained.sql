{{ config(materialized='per_application', meta={'key': ['fingerprint']}) }}

-- One row per version in question, in its chain: the versions with one key that are the same payment.
-- An id is evidence, not truth: where it has come to name another payment, a new chain starts.
with versions as (
    select
        *,
        -- The day's rows of this amount have changed ids, so their ids are positions or are minted afresh.
        bool_or(is_unlisted) over same_day and not bool_and(is_unlisted) over same_day
        and min(external_id) over same_day != max(external_id) over same_day as is_renumbered,
        -- Numbered instalments keep the date of their purchase.
        case
            when
                bool_and(numbers.instalment is not null) over same_day
                and min(numbers.instalment[2]) over same_day = max(numbers.instalment[2]) over same_day
                then numbers.instalment[1]
        end as instalment_number
    from {{ ref('bankdedup', 'int_versions_in_question') }}
    cross join lateral (select {{ instalment('description') }} as instalment) as numbers
    window same_day as (partition by application_id, stream_id, amount, posted_date)
),

compared as (
    select
        *,
        abs(posted_date - lag(posted_date) over history) as moved_days,
        amount = lag(amount) over history as is_same_amount,
        description = lag(description) over history as is_same_text,
        instalment_number != lag(instalment_number) over history as is_other_instalment,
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
                when is_other_instalment and moved_days = 0 and is_same_amount then false
                -- A position may have passed to an equal row, so the day's rows are compared by content.
                when has_renumbering and not has_unique_ids and not was_pending then false
                -- An instalment can repeat the id, date and amount, in a later statement that adds up only with it.
                when moved_days = 0 and is_same_amount
                    then not (is_proven and (is_listed_elsewhere or coalesce(is_later_in_balance, false)))
                when has_unique_ids then moved_days <= {{ var('max_settle_days') }} or (is_same_amount and is_same_text)
                when has_renumbering or moved_days > {{ var('max_settle_days') }} then false
                else (was_pending or is_exclusive) and (is_same_amount or is_same_text or moved_days = 0)
            end,
            false
        ) as starts_chain
    from compared
),

numbered as (
    select
        *,
        count(*) filter (where starts_chain) over (
            partition by application_id, row_key order by first_seen_at, fingerprint
        ) as chain_number
    from judged
)

select
    application_id,
    fingerprint,
    row_key,
    stream_id,
    posted_date,
    amount,
    currency,
    description,
    status,
    instalment_number,
    first_seen_at,
    last_seen_at,
    loaded_at,
    max(removed_at) over (partition by application_id, row_key) as removed_at,
    claim_id,
    earlier_claim_ids,
    pull_id,
    kind,
    is_unlisted,
    absence_reason,
    chain_number,
    case
        when chain_number = 1 then row_key
        else {{ scoped_id('application_id', 'cast(first_value(fingerprint) over oldest_first as text)') }}
    end as chain_id,
    first_value(first_seen_at) over oldest_first as chain_first_seen_at,
    row_number() over (
        partition by application_id, row_key, chain_number
        order by
            is_provisional and is_unlisted asc, last_seen_at desc, is_unlisted asc, action asc nulls last,
            status = 'pending' asc, line_number desc, fingerprint asc
    ) = 1 as is_newest_of_chain
from numbered
window oldest_first as (partition by application_id, row_key, chain_number order by first_seen_at, fingerprint)
