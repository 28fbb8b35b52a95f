-- One row per way of dating rows that shares enough of them with another of its account to be known.
-- It may run a fixed number of days early, as from a time zone. Apart from that, it dates by posting, or by purchase
-- and so sometimes earlier.
with pieces as not materialized (
    select
        application_id,
        pieces.piece_id,
        streams.account_id,
        streams.dating_key
    from {{ ref('bankdedup', 'int_piece_accounts') }} as pieces
    inner join {{ ref('bankdedup', 'int_streams_described') }} as streams using (application_id, stream_id)
),

compared as (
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

leads as (
    select
        *,
        case
            when lead_square_sum / row_count - (lead_sum / row_count) ^ 2 <= {{ var('max_dating_variance') }}
                then cast(lead_sum / row_count as integer)
        end as fixed_lead_days
    from compared
)

select
    application_id,
    account_id,
    dating_key,
    greatest(max(fixed_lead_days), 0) as early_days,
    case
        when bool_and(fixed_lead_days is not null or earlier_count <= {{ var('max_early_row_share') }} * row_count) then 'posting'
        else 'purchase'
    end as date_basis,
    least(dating_key, min(other_dating_key) filter (where fixed_lead_days is not null)) as first_alike_key
from leads
group by application_id, account_id, dating_key
