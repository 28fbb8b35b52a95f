-- One row per stream and amount that it has once, whatever its sign. A number's hash leaves the sign out.
select
    application_id,
    stream_id,
    hash_numeric_extended(amount, 0) as size_hash,
    min(posted_date) as posted_date,
    bool_or(amount > 0) as is_inflow
from {{ ref('bankdedup', 'int_stream_rows') }}
where status = 'posted'
group by application_id, stream_id, hash_numeric_extended(amount, 0)
having count(*) = 1
