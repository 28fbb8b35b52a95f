{{ config(materialized='per_application', meta={'key': ['stream_id', 'other_stream_id']}) }}

-- One row per stream and other stream that lists some of its days: how many of its rows the other shows too.
-- Only amounts that a stream has once are counted, since they have one possible counterpart.
with once as (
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
),

with_peers as (
    select
        *,
        array_agg(stream_id) over same_size as peer_stream_ids,
        array_agg(posted_date) over same_size as peer_dates,
        array_agg(is_inflow) over same_size as peer_inflows
    from once
    window same_size as (partition by application_id, size)
),

compared as (
    select
        amounts.application_id,
        amounts.stream_id,
        pairs.other_stream_id,
        amounts.peer_dates[array_position(amounts.peer_stream_ids, pairs.other_stream_id)] - amounts.posted_date as lead_days,
        amounts.peer_inflows[array_position(amounts.peer_stream_ids, pairs.other_stream_id)] = amounts.is_inflow as is_same_sign
    from with_peers as amounts
    inner join {{ ref('int_stream_pairs') }} as pairs
        on amounts.application_id = pairs.application_id and amounts.stream_id = pairs.stream_id
    where pairs.other_listed_days @> amounts.posted_date
)

select
    application_id,
    stream_id,
    other_stream_id,
    count(*) as compared_count,
    count(*) filter (where abs(lead_days) <= {{ shift_days() }} and is_same_sign) as shared_count,
    count(*) filter (where abs(lead_days) <= {{ shift_days() }} and not is_same_sign) as mirrored_count,
    count(*) filter (where abs(lead_days) <= {{ shift_days() }}) as dated_count,
    count(*) filter (where abs(lead_days) between 1 and {{ shift_days() }}) as shifted_count,
    count(*) filter (where lead_days between 1 and {{ shift_days() }}) as earlier_count
from compared
group by application_id, stream_id, other_stream_id
