-- One row per version of a row of a stream. The stream is the version's label, unless that is of several accounts.
select
    application_id,
    coalesce(split.own_fingerprint, fingerprint) as fingerprint,
    fingerprint as stored_fingerprint,
    {% for column in [
        'stream_id', 'row_key', 'first_seen_at', 'last_seen_at', 'delivery_id', 'claim_id', 'line_number',
        'earlier_claim_ids',
    ] -%}
    coalesce(split.{{ column }}, versions.{{ column }}) as {{ column }},
    {% endfor -%}
    versions.source,
    versions.external_id,
    versions.id_sequence,
    versions.action,
    versions.status,
    versions.posted_date,
    versions.purchase_date,
    versions.listed_date,
    versions.amount,
    versions.currency,
    versions.description,
    versions.balance,
    versions.confidence,
    versions.replaces_id,
    versions.batch_key,
    versions.loaded_at
from {{ ref('bankdedup', 'int_versions_unioned') }} as versions
left join {{ ref('bankdedup', 'int_split_versions') }} as split using (application_id, fingerprint)
