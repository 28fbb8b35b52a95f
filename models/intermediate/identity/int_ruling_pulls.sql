-- One row per stream and day: the snapshot that has the last word on that day.
-- A sound, whole one beats a newer one that is suspect or partial. An interim report rules only if it adds up.
with days as (
    select
        *,
        {{ each_day('listed_days') }} as listed_date
    from {{ ref('int_claims') }}
    where kind = 'snapshot' and (not is_interim or verdict = 'proven')
)

select distinct on (application_id, stream_id, listed_date)
    application_id,
    stream_id,
    listed_date,
    pull_claim_ids,
    as_of,
    opening_balance,
    closing_balance,
    first_date,
    last_date,
    difference = 0 as adds_up,
    is_correction,
    is_whole and not is_interim and complete_days @> listed_date as is_final,
    verdict = 'suspect' as is_suspect,
    proven_days @> listed_date as is_proven
from days
order by
    application_id asc, stream_id asc, listed_date asc,
    is_interim asc, verdict = 'suspect' asc, is_whole desc, as_of desc, is_correction desc, pull_id asc
