-- One row per stream with runs of claimed days that have no rows, too long for how busy it otherwise is.
-- At the start of its days, that is a history shorter than was asked for, and no outage.
with quiet as (
    select
        application_id,
        stream_id,
        {{ day_count('active_days') }} as active_day_count,
        lower(complete_days) as first_claimed_date,
        {{ day_count('complete_days') }} as claimed_day_count,
        unnest(complete_days - proven_days - active_days) as days
    from {{ ref('bankdedup', 'int_streams_described') }}
    where not is_excluded and source != 'manual'
),

measured as (
    select
        *,
        upper(days) - lower(days) as day_count,
        lower(days) = first_claimed_date as is_late_start
    from quiet
),

-- The logarithm of the chance of so many empty days in a row, at the stream's own rate.
weighed as (
    select
        *,
        day_count * ln(1 - least(
            {{ var('max_active_day_share') }},
            cast(active_day_count as double precision) / greatest(claimed_day_count - day_count, 1)
        )) as log_chance
    from measured
    where day_count >= {{ var('min_outage_days') }}
)

select
    application_id,
    stream_id,
    range_agg(days) as empty_days,
    range_agg(days) filter (where not is_late_start) as outage_days
from weighed
where case
    when is_late_start
        then
            active_day_count >= {{ var('min_active_days_for_late_start') }}
            and log_chance < ln({{ var('max_late_start_chance') }})
    else active_day_count >= {{ var('min_active_days_for_outage') }} and log_chance < ln({{ var('max_outage_chance') }})
end
group by application_id, stream_id
