{{ config(materialized='per_application') }}

-- One row per reason to look at versions more closely: a snapshot lacks one, several share a first fingerprint,
-- or the source has removed an id. Every version that none of this touches simply is a row.
select
    application_id,
    row_key,
    fingerprint,
    stream_id,
    amount,
    status,
    silence,
    cast(null as timestamptz) as removed_at
from {{ ref('bankdedup', 'int_unlisted_versions') }}
union all
select
    application_id,
    row_key,
    null as fingerprint,
    null as stream_id,
    null as amount,
    null as status,
    null as silence,
    null as removed_at
from {{ ref('bankdedup', 'int_versions_unioned') }}
group by application_id, row_key
having count(*) > 1
union all
select
    versions.application_id,
    versions.row_key,
    null as fingerprint,
    null as stream_id,
    null as amount,
    null as status,
    null as silence,
    removals.last_seen_at as removed_at
from {{ ref('bankdedup', 'int_versions_unioned') }} as removals
inner join {{ ref('bankdedup', 'int_versions_unioned') }} as versions
    on removals.application_id = versions.application_id and removals.external_id = versions.external_id
where
    removals.action = 'remove'
    -- Older Plaid responses do not say which account a removal is from. Its ids are unique across accounts.
    and (removals.stream_id = versions.stream_id or (removals.source = 'plaid' and versions.source = 'plaid'))
