-- One row per application that the loader or a build has seen.
select
    application_id,
    changed_at,
    stored_policy,
    stored_at
from {{ source('bankdedup', 'applications') }}
