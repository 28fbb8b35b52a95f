-- One row per feed that has a roster.
select
    application_id,
    source,
    max_new_rows
from {{ source('bankdedup', 'roster_feeds') }}
