-- One row per stream that shares enough rows with another to tell how it dates them. It may run a fixed number of days
-- early, as from a time zone. Apart from that, it dates by posting, or by purchase and so sometimes earlier.
select
    application_id,
    stream_id,
    greatest(max(steady_lead_days), 0) as early_days,
    case
        when bool_and(steady_lead_days is not null or earlier_count <= 0.01 * dated_count) then 'posting'
        else 'purchase'
    end as date_basis
from {{ ref('bankdedup', 'int_stream_overlaps') }}
where dated_count >= {{ enough_shared_rows() }}
group by application_id, stream_id
