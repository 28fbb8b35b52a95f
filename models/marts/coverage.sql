-- One row per account and range of days: the authoritative source, or a gap. An account's ranges never overlap.
with spans as (
    select
        streams.application_id,
        streams.account_id,
        streams.stream_id,
        streams.source,
        priorities.priority,
        streams.proven_days,
        coalesce(claims.as_of, streams.last_as_of) as as_of,
        coalesce(claims.balance_status = 'suspect', false) as is_suspect,
        unnest(streams.covered_days * multirange(coalesce(claims.complete_days, '(,)'))) as days
    from {{ ref('bankdedup', 'int_streams') }} as streams
    left join {{ ref('bankdedup', 'stg_policy__source_priority') }} as priorities
        on lower(streams.source) = priorities.source and coalesce(streams.account_type, '') = priorities.account_type
    left join {{ ref('bankdedup', 'int_claims') }} as claims
        on streams.application_id = claims.application_id and streams.stream_id = claims.stream_id
),

candidates as (
    select
        *,
        {{ each_day('days') }} as day
    from spans
),

-- The authoritative stream of a day has the freshest complete claim, then priority. A claim that does not add up
-- counts only where there is no other.
account_days as (
    select distinct on (application_id, account_id, day)
        application_id,
        account_id,
        day,
        stream_id,
        source,
        is_suspect,
        bool_or(proven_days @> day) over (partition by application_id, account_id, day) as is_proven
    from candidates
    order by application_id asc, account_id asc, day asc, is_suspect asc, as_of desc, priority asc, stream_id asc
),

days as (
    select
        *,
        day - cast(row_number() over (
            partition by application_id, account_id, stream_id, is_proven, is_suspect order by day
        ) as integer) as run
    from account_days
),

ranges as (
    select
        application_id,
        account_id,
        stream_id,
        source,
        is_proven,
        is_suspect,
        min(day) as start_date,
        max(day) as end_date,
        lead(min(day)) over (partition by application_id, account_id order by min(day)) as next_start_date
    from days
    group by application_id, account_id, stream_id, source, is_proven, is_suspect, run
)

select
    ranges.application_id,
    ranges.account_id,
    case when parts.is_gap then ranges.end_date + 1 else ranges.start_date end as start_date,
    case when parts.is_gap then ranges.next_start_date - 1 else ranges.end_date end as end_date,
    parts.is_gap,
    case when not parts.is_gap then ranges.source end as source,
    case when not parts.is_gap then ranges.stream_id end as stream_id,
    ranges.is_proven and not parts.is_gap as is_proven,
    ranges.is_suspect and not parts.is_gap as is_suspect
from ranges
cross join lateral unnest(
    case when ranges.next_start_date > ranges.end_date + 1 then array[false, true] else array[false] end
) as parts (is_gap)
