-- One row per account on a feed's roster.
select
    application_id,
    source,
    account,
    standing as roster_status
from {{ source('bankdedup', 'roster_accounts') }}
