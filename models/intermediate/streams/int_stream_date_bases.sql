-- One row per stream that shares enough rows with another to tell how it dates them:
-- by posting (never earlier than another stream), by purchase (sometimes earlier), or always earlier.
select distinct on (application_id, stream_id)
    application_id,
    stream_id,
    case
        when earlier_count <= 0.01 * dated_count then 'posting'
        when earlier_count < 0.95 * dated_count then 'purchase'
        else 'earlier'
    end as date_basis
from {{ ref('int_stream_overlaps') }}
where dated_count >= {{ enough_shared_rows() }}
order by application_id asc, stream_id asc, 1.0 * earlier_count / dated_count desc, other_stream_id asc
