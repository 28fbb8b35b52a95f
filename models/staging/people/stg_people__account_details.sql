-- One row per stream whose account a person has named or typed, as they last did.
select distinct on (application_id, stream_id)
    application_id,
    stream_id,
    account_name,
    account_type,
    decided_at
from {{ source('bankdedup', 'account_details') }}
order by application_id asc, stream_id asc, decided_at desc
