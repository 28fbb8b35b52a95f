{{ config(materialized='per_application') }}

-- One row per posted row on a day when its stream has that amount more than once, or when another stream has it
-- under several texts. Few rows are, and everything about repeats and ties is worked out on these alone.
with repeats as (
    select
        application_id,
        stream_id,
        posted_date,
        amount,
        min(hashtext(description)) != max(hashtext(description)) as has_several_texts
    from {{ ref('bankdedup', 'int_stream_rows') }}
    where status = 'posted'
    group by application_id, stream_id, posted_date, amount
    having count(*) > 1
),

days as (
    select
        application_id,
        posted_date,
        amount,
        array_agg(stream_id) as stream_ids,
        bool_or(has_several_texts) is true as has_several_texts
    from repeats
    group by application_id, posted_date, amount
)

select
    stream_rows.application_id,
    stream_rows.stream_id,
    stream_rows.transaction_id,
    stream_rows.source,
    stream_rows.posted_date,
    stream_rows.listed_date,
    stream_rows.amount,
    coalesce(stream_rows.description, '') as description,
    stream_rows.external_id is not null as has_id,
    stream_rows.id_sequence,
    stream_rows.batch_key,
    stream_rows.first_seen_at,
    stream_rows.claim_id,
    stream_rows.line_number,
    days.has_several_texts
from days
inner join {{ ref('bankdedup', 'int_stream_rows') }} as stream_rows
    on
        days.application_id = stream_rows.application_id
        and days.posted_date = stream_rows.posted_date
        and days.amount = stream_rows.amount
where stream_rows.status = 'posted' and (days.has_several_texts or stream_rows.stream_id = any(days.stream_ids))
