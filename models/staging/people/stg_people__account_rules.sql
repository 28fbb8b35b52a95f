-- One row per rule: about a pair of streams, lower id first, or about the sign of one stream.
select
    application_id,
    least(stream_id, nullif(other_stream_id, '')) as stream_id,
    case when other_stream_id != '' then greatest(stream_id, other_stream_id) end as other_stream_id,
    rule
from {{ source('bankdedup', 'account_rules') }}
