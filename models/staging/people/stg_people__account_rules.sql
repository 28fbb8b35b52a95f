-- One row per rule: about a pair of streams or pieces, about where one piece belongs, or about one stream's sign.
select
    application_id,
    stream_id,
    nullif(other_stream_id, '') as other_stream_id,
    rule
from {{ source('bankdedup', 'account_rules') }}
