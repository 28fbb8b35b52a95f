-- One row per snapshot, with the days on which it has the last word.
-- A sound, whole one beats a newer one that is suspect or partial. An interim report rules only if it adds up.
select
    *,
    multirange(listed_days) - coalesce(range_agg(listed_days) over better, '{}') as ruled_days
from {{ ref('int_claims') }}
where kind = 'snapshot' and (not is_interim or verdict = 'proven')
window better as (
    partition by application_id, stream_id
    order by
        is_interim asc,
        verdict = 'suspect' asc,
        is_whole desc,
        as_of desc,
        is_correction desc,
        pull_id asc,
        claim_id asc
    rows between unbounded preceding and 1 preceding
)
