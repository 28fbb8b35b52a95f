-- One row per day of a stream that has several claims: the snapshot that has the last word on that day.
-- A sound, whole one beats a newer one that is suspect or partial. An interim report rules only if it adds up.
with claims as (
    select
        *,
        count(*) over (partition by application_id, stream_id) as claim_count,
        row_number() over (
            partition by application_id, stream_id
            order by
                is_interim asc, balance_status = 'suspect' asc, is_whole desc, as_of desc, is_correction desc, pull_id asc,
                claim_id asc
        ) as precedence
    from {{ ref('bankdedup', 'int_claims') }}
),

days as (
    select
        application_id,
        stream_id,
        precedence,
        claim_id,
        {{ each_day('listed_days') }} as listed_date
    from claims
    where claim_count > 1 and kind = 'snapshot' and (not is_interim or balance_status = 'proven')
)

select
    application_id,
    stream_id,
    listed_date,
    (min(array[precedence, claim_id]))[2] as claim_id
from days
group by application_id, stream_id, listed_date
