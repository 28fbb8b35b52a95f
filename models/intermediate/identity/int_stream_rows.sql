-- One row per row of a stream, in its current version.
select
    versions.application_id,
    versions.stream_id,
    coalesce(fates.transaction_id, versions.row_key) as transaction_id,
    versions.row_key,
    versions.fingerprint,
    versions.source,
    versions.account_type,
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
    case when fates.removal_reason is null then versions.status else 'removed' end as status,
    versions.status as stated_status,
    fates.removal_reason,
    fates.successor_id,
    versions.replaces_id,
    versions.batch_key,
    versions.first_seen_at,
    versions.last_seen_at,
    versions.delivery_id,
    versions.claim_id,
    versions.line_number,
    versions.earlier_claim_ids
from {{ ref('bankdedup', 'int_versions_unioned') }} as versions
left join {{ ref('bankdedup', 'int_version_fates') }} as fates
    on versions.application_id = fates.application_id and versions.fingerprint = fates.fingerprint
where versions.action is distinct from 'remove' and fates.is_superseded is not true
