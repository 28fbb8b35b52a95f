{{ config(materialized='per_application', meta={'is_scratch': true, 'key': ['transaction_id']}) }}

-- One row per posted row on a day when its stream has that amount more than once, or when another stream has it
-- under several texts. Few rows are, and everything about repeats and ties is worked out on these alone.
with posted as not materialized (
    select * from {{ ref('bankdedup', 'int_stream_rows') }}
    where status = 'posted'
),

repeats as (
    select
        application_id,
        stream_id,
        posted_date,
        amount,
        min(description) != max(description) as has_several_texts
    from posted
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
    posted.application_id,
    posted.stream_id,
    posted.transaction_id,
    posted.source,
    posted.posted_date,
    posted.listed_date,
    posted.amount,
    posted.currency,
    coalesce(posted.description, '') as description,
    posted.balance,
    posted.external_id is not null as has_id,
    posted.id_sequence,
    posted.batch_key,
    posted.first_seen_at,
    posted.last_seen_at,
    posted.claim_id,
    posted.earlier_claim_ids,
    posted.line_number,
    posted.first_posted_at,
    pulls.difference as pull_difference,
    days.has_several_texts
from days
inner join posted using (application_id, posted_date, amount)
left join {{ ref('bankdedup', 'int_pulls_balanced') }} as pulls
    on
        posted.application_id = pulls.application_id and posted.stream_id = pulls.stream_id
        and posted.first_posted_at = pulls.as_of
where days.has_several_texts or posted.stream_id = any(days.stream_ids)
