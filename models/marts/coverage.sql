-- One row per account and range of days: the authoritative source, or a gap. An account's ranges never overlap.
with days as (
    select
        *,
        day - cast(row_number() over (
            partition by application_id, account_id, stream_id, is_proven, is_suspect order by day
        ) as integer) as run
    from {{ ref('bankdedup', 'int_account_days') }}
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
