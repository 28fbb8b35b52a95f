-- One row per id that a source has declared removed. Older Plaid responses do not say from which account.
select
    versions.application_id,
    versions.source,
    versions.external_id,
    max(versions.last_seen_at) as removed_at,
    array_agg(versions.stream_id) as stream_ids,
    bool_or(versions.source = 'plaid') as is_from_any_stream
from {{ ref('int_versions_unioned') }} as versions
where versions.action = 'remove'
group by versions.application_id, versions.source, versions.external_id
