-- One row per way of dating rows that shares enough of them with another of its account to be known.
-- It dates by posting, or by purchase and so sometimes earlier. Ways that agree, or differ by a fixed number of days as
-- from a time zone, are one date group: there a repeated amount on two days is two payments.
with pieces as not materialized (
    select
        application_id,
        pieces.piece_id,
        streams.account_id,
        streams.dating_key
    from {{ ref('bankdedup', 'int_piece_accounts') }} as pieces
    inner join {{ ref('bankdedup', 'int_streams_described') }} as streams using (application_id, stream_id)
),

compared as not materialized (
    select
        one.application_id,
        one.account_id,
        one.dating_key,
        other.dating_key as other_dating_key,
        sum(shared.shared_count + shared.mirrored_count) as row_count,
        sum(shared.earlier_count) as earlier_count,
        sum(shared.lead_sum) as lead_sum,
        sum(shared.lead_square_sum) as lead_square_sum
    from {{ ref('bankdedup', 'int_piece_overlaps') }} as shared
    inner join pieces as one on shared.application_id = one.application_id and shared.piece_id = one.piece_id
    inner join pieces as other
        on shared.application_id = other.application_id and shared.other_piece_id = other.piece_id
    where one.account_id = other.account_id and one.dating_key != other.dating_key
    group by one.application_id, one.account_id, one.dating_key, other.dating_key
    having sum(shared.shared_count + shared.mirrored_count) >= {{ var('min_rows_to_learn_dating') }}
),

leads as not materialized (
    select
        *,
        case
            when lead_square_sum / row_count - (lead_sum / row_count) ^ 2 <= {{ var('max_dating_variance') }}
                then cast(lead_sum / row_count as integer)
        end as fixed_lead_days
    from compared
),

-- Of itself and the ways that agree with it, the one that dates latest is its model.
judged as not materialized (
    select
        application_id,
        account_id,
        dating_key,
        greatest(max(fixed_lead_days), 0) as lead_days,
        coalesce(
            (
                array_agg(other_dating_key order by fixed_lead_days desc, other_dating_key asc)
                filter (where fixed_lead_days > 0 or (fixed_lead_days = 0 and other_dating_key < dating_key))
            )[1],
            dating_key
        ) as model_key,
        bool_and(fixed_lead_days is not null or earlier_count <= {{ var('max_early_row_share') }} * row_count)
            as is_by_posting
    from leads
    group by application_id, account_id, dating_key
),

followed as (
    select
        own.application_id,
        own.account_id,
        own.dating_key,
        own.lead_days + model.lead_days as early_days,
        model.model_key,
        own.is_by_posting and model.is_by_posting as is_by_posting,
        last.lead_days = 0 as is_latest
    from judged as own
    inner join judged as model
        on
            own.application_id = model.application_id and own.account_id = model.account_id
            and own.model_key = model.dating_key
    inner join judged as last
        on
            own.application_id = last.application_id and own.account_id = last.account_id
            and model.model_key = last.dating_key
)

select
    application_id,
    account_id,
    dating_key,
    early_days,
    -- Streams that date by posting need not overlap to be alike.
    case
        when bool_and(is_by_posting and is_latest) over (partition by application_id, account_id, model_key)
            then 'posting'
        else model_key
    end as date_group
from followed
