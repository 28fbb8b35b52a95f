-- One row per stream and amount that it has once, whatever its sign, for streams that have another to compare with.
select
    application_id,
    stream_id,
    abs(amount) as size,
    min(posted_date) as posted_date,
    bool_or(amount > 0) as is_inflow
from {{ ref('int_stream_rows') }} as stream_rows
where status = 'posted' and exists (
    select from {{ ref('int_stream_pairs') }} as pairs
    where pairs.application_id = stream_rows.application_id and pairs.stream_id = stream_rows.stream_id
)
group by application_id, stream_id, abs(amount)
having count(*) = 1
