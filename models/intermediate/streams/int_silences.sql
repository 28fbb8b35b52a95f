-- One row per silence: a run of claimed days with no rows, too long for how busy the stream otherwise is.
with quiet as (
    select
        application_id,
        stream_id,
        cardinality(active_dates) as active_day_count,
        lower(complete_days) as first_claimed_date,
        {{ day_count('complete_days') }} as claimed_day_count,
        unnest(
            complete_days - proven_days
            - (select range_agg(daterange(active_date, active_date, '[]')) from unnest(active_dates) as active_date)
        ) as silent_days
    from {{ ref('bankdedup', 'int_streams_claimed') }}
),

measured as (
    select
        *,
        upper(silent_days) - lower(silent_days) as silent_day_count,
        lower(silent_days) = first_claimed_date as is_leading
    from quiet
)

select
    application_id,
    stream_id,
    silent_days,
    is_leading
from measured
-- The chance of so many empty days in a row, at the stream's own rate. Long weekends are no silence.
-- Banks often return less history than was asked for, so less evidence is enough at the start.
where case
    when silent_day_count > {{ shift_days() }} and active_day_count >= case when is_leading then 4 else 15 end
        then
            silent_day_count
            * ln(1 - least(0.9, 1.0 * active_day_count / greatest(claimed_day_count - silent_day_count, 1)))
            < ln(case when is_leading then 0.01 else 0.00002 end)
end
