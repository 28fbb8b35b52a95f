-- Matching pairs rows one to one, so only evidence or a person can put two rows of one stream in a group.
select
    application_id,
    stream_id,
    duplicate_of
from {{ ref('bankdedup', 'stored_transactions') }}
where match_reason in ('exact', 'same_day', 'nearby_date', 'shifted_run', 'purchase_date_or_balance', 'manual_entry')
group by application_id, stream_id, duplicate_of
having
    count(*) > 1
    and application_id not in (select decisions.application_id from {{ ref('bankdedup', 'stg_people__decisions') }} as decisions)
