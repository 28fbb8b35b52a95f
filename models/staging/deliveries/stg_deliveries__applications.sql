-- One row per application that a writer or a build has seen.
select
    application_id,
    changed_at,
    rules_digest,
    stored_at,
    own_rows_fault,
    refresh_fault
from {{ source('bankdedup', 'applications') }}
