{{ config(materialized='per_application', meta={'key': ['fingerprint', 'stream_id']}) }}

-- One row per version and stream that lists it, for the labels that turned out to be of several accounts.
-- Two accounts may have an equal row, which was stored once. It keeps its id in the oldest stream only.
with listed as (
    select
        application_id,
        claim_rows.fingerprint,
        claim_rows.row_key,
        claims.stream_id,
        min(claims.as_of) as first_seen_at,
        max(claims.as_of) as last_seen_at,
        array_agg(claim_id order by claims.as_of desc, claim_id desc) as claim_ids,
        array_agg(claim_rows.line_number order by claims.as_of desc, claim_id desc) as line_numbers,
        (array_agg(claims.delivery_id order by claims.as_of desc, claim_id desc))[1] as delivery_id,
        claims.stream_id = min(claims.stream_id) over (partition by application_id, claim_rows.row_key) as keeps_id
    from {{ ref('bankdedup', 'int_claim_rows') }} as claim_rows
    inner join {{ ref('bankdedup', 'int_claims') }} as claims using (application_id, claim_id)
    where claims.is_label_split
    group by application_id, claim_rows.fingerprint, claim_rows.row_key, claims.stream_id
)

select
    application_id,
    fingerprint,
    stream_id,
    case when keeps_id then fingerprint else cast(md5(stream_id || fingerprint) as uuid) end as own_fingerprint,
    case when keeps_id then row_key else {{ scoped_id('application_id', 'stream_id || row_key') }} end as row_key,
    first_seen_at,
    last_seen_at,
    delivery_id,
    claim_ids[1] as claim_id,
    line_numbers[1] as line_number,
    claim_ids[2:] as earlier_claim_ids
from listed
