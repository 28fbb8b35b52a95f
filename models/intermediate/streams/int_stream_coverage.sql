{{ config(materialized='per_application', meta={'key': ['stream_id']}) }}

-- One row per stream, with the days for which it can be taken as complete: what it claims, less its silences.
with silences as (
    select
        application_id,
        stream_id,
        range_agg(silent_days) as silent_days,
        range_agg(silent_days) filter (where not is_leading) as outage_days
    from {{ ref('bankdedup', 'int_silences') }}
    group by application_id, stream_id
)

select
    streams.application_id,
    streams.stream_id,
    streams.claimed_days - coalesce(silences.silent_days, '{}') as listed_days,
    streams.complete_days - coalesce(silences.silent_days, '{}') as covered_days,
    streams.proven_days,
    coalesce(silences.outage_days, '{}') as outage_days,
    streams.has_earlier_rows,
    streams.has_proven_statement,
    streams.suspect_claim_ids
from {{ ref('bankdedup', 'int_streams_claimed') }} as streams
left join silences on streams.application_id = silences.application_id and streams.stream_id = silences.stream_id
