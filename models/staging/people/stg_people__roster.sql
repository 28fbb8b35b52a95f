-- One row per account on a feed's roster.
select
    application_id,
    source,
    account,
    standing
from {{ source('bankdedup', 'roster_accounts') }}
