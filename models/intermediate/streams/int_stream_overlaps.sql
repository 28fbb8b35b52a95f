{{ config(materialized='per_application', meta={'only_with': 'int_stream_pairs'}) }}

-- One row per stream and other stream that lists some of its days: how many of its rows the other shows too.
-- Only amounts that a stream has once are counted, since they have one possible counterpart.
with compared as (
    select
        amounts.application_id,
        amounts.stream_id,
        pairs.other_stream_id,
        others.posted_date - amounts.posted_date as lead_days,
        others.is_inflow = amounts.is_inflow as is_same_sign
    from {{ ref('bankdedup', 'int_telling_amounts') }} as amounts
    inner join {{ ref('bankdedup', 'int_stream_pairs') }} as pairs
        on amounts.application_id = pairs.application_id and amounts.stream_id = pairs.stream_id
    left join {{ ref('bankdedup', 'int_telling_amounts') }} as others
        on
            amounts.application_id = others.application_id
            and pairs.other_stream_id = others.stream_id
            and amounts.size_hash = others.size_hash
    where amounts.size_hash % pairs.sample_step = 0 and pairs.other_listed_days @> amounts.posted_date
)

select
    application_id,
    stream_id,
    other_stream_id,
    count(*) as compared_count,
    count(*) filter (where abs(lead_days) <= {{ shift_days() }} and is_same_sign) as shared_count,
    count(*) filter (where abs(lead_days) <= {{ shift_days() }} and not is_same_sign) as mirrored_count,
    count(*) filter (where abs(lead_days) <= {{ shift_days() }}) as dated_count,
    case
        when var_pop(lead_days) filter (where abs(lead_days) <= {{ shift_days() }}) <= 0.02
            then cast(avg(lead_days) filter (where abs(lead_days) <= {{ shift_days() }}) as integer)
    end as steady_lead_days,
    count(*) filter (where lead_days between 1 and {{ shift_days() }}) as earlier_count
from compared
group by application_id, stream_id, other_stream_id
