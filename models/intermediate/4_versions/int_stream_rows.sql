{{ config(materialized='per_application', meta={'is_scratch': true, 'key': ['transaction_id']}) }}

-- One row per row of a stream, in its current version. A version that is not in question simply is a row.
select
    application_id,
    versions.stream_id,
    coalesce(statuses.transaction_id, versions.row_key) as transaction_id,
    versions.source,
    versions.external_id,
    versions.id_sequence,
    versions.posted_date,
    versions.purchase_date,
    coalesce(versions.listed_date, versions.posted_date) as listed_date,
    versions.amount,
    versions.currency,
    versions.description,
    versions.balance,
    versions.confidence,
    case when statuses.removal_reason is null then versions.status else 'removed' end as status,
    versions.status as stated_status,
    statuses.removal_reason,
    coalesce(statuses.is_unlisted, false) as is_unlisted,
    versions.replaces_id,
    versions.batch_key,
    versions.first_seen_at,
    versions.last_seen_at,
    coalesce(statuses.first_posted_at, versions.first_seen_at) as first_posted_at,
    coalesce(statuses.loaded_at, versions.loaded_at) as loaded_at,
    versions.delivery_id,
    versions.claim_id,
    versions.line_number,
    versions.earlier_claim_ids
from {{ ref('bankdedup', 'int_stream_versions') }} as versions
left join {{ ref('bankdedup', 'int_version_statuses') }} as statuses using (application_id, fingerprint)
where versions.action is distinct from 'remove' and statuses.is_superseded is not true
