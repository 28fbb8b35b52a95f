{{ config(
    materialized='per_application',
    meta={'key': ['account_id', 'dating_key', 'other_dating_key'], 'only_with': 'int_piece_overlaps'},
) }}

-- One row per way of dating rows and other way of its account that shares enough rows with it: by how many days it
-- always runs ahead of the other, as from a time zone, or else whether it sometimes does, as a purchase date would.
with pieces as not materialized (
    select
        application_id,
        pieces.piece_id,
        streams.account_id,
        streams.dating_key
    from {{ ref('bankdedup', 'int_piece_accounts') }} as pieces
    inner join {{ ref('bankdedup', 'int_streams_described') }} as streams using (application_id, stream_id)
),

gaps as (
    select
        one.application_id,
        one.account_id,
        one.dating_key,
        other.dating_key as other_dating_key,
        lead.days as lead_days,
        count(*) as row_count
    from {{ ref('bankdedup', 'int_piece_overlaps') }} as shared
    inner join pieces as one on shared.application_id = one.application_id and shared.piece_id = one.piece_id
    inner join pieces as other
        on shared.application_id = other.application_id and shared.other_piece_id = other.piece_id
    cross join unnest(shared.lead_days) as lead (days)
    where one.account_id = other.account_id and one.dating_key != other.dating_key
    group by one.application_id, one.account_id, one.dating_key, other.dating_key, lead.days
)

select
    application_id,
    account_id,
    dating_key,
    other_dating_key,
    -- A few rows meet a stranger of their amount, so the commonest gap need not be the only one.
    case
        when max(row_count) >= {{ var('min_fixed_gap_share') }} * sum(row_count)
            then (array_agg(lead_days order by row_count desc))[1]
    end as fixed_lead_days,
    coalesce(sum(row_count) filter (where lead_days > 0), 0) > {{ var('max_early_row_share') }} * sum(row_count)
        as is_often_earlier
from gaps
group by application_id, account_id, dating_key, other_dating_key
having sum(row_count) >= {{ var('min_rows_to_learn_dating') }}
