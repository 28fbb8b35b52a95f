-- One row per stream, with its lane: the account's streams that are seen to date a transaction the same way.
-- Within a lane, a repeated amount on two days is two transactions.
-- Until rows show otherwise, a stream is its own lane.
with streams as not materialized (
    select
        accounts.*,
        bases.date_basis,
        coalesce(bases.early_days, 0) as early_days
    from {{ ref('bankdedup', 'int_stream_accounts') }} as accounts
    left join {{ ref('bankdedup', 'int_stream_date_bases') }} as bases
        on accounts.application_id = bases.application_id and accounts.stream_id = bases.stream_id
),

pairs as (
    select
        one.application_id,
        one.stream_id,
        other.stream_id as other_stream_id,
        false as is_forced,
        shared.dated_count > 0 and (shared.steady_lead_days = one.early_days - other.early_days) is not true
            as is_apart,
        -- Streams that hardly overlap share a lane if they stand alike to others, as a feed and its relink do.
        case
            when shared.dated_count >= {{ enough_shared_rows() }} then 1
            when one.date_basis = other.date_basis then 2
        end as link_rank
    from streams as one
    inner join streams as other
        on
            one.application_id = other.application_id
            and one.account_id = other.account_id
            and one.stream_id < other.stream_id
    left join {{ ref('bankdedup', 'int_stream_overlaps') }} as shared
        on
            one.application_id = shared.application_id
            and one.stream_id = shared.stream_id
            and other.stream_id = shared.other_stream_id
),

lanes as (
    {{ cluster_streams('pairs') }}
)

select
    streams.application_id,
    streams.stream_id,
    streams.date_basis,
    streams.early_days,
    bit_or(streams.stream_bit) over (partition by streams.application_id, lanes.root_stream_id) as lane_bits
from streams
inner join lanes on streams.application_id = lanes.application_id and streams.stream_id = lanes.stream_id
