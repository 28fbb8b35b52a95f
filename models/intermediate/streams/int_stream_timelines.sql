{{ config(materialized='per_application', meta={'key': ['stream_id']}) }}

-- One row per stream: what the account's other streams say about each of its days, as arrays that a row can index.
-- From `edges[n]` to the next edge, each `_bits[n]` has the bit of every other stream for which that holds.
-- `proven_bits` also has the stream's own bit, on the days that its own balances prove.
with others as (
    select
        mine.application_id,
        mine.stream_id,
        other.stream_bit,
        other.early_period_days,
        other.covered_days,
        -- Where my rows could still be copies of rows that it lists: just before its days if my dates may run early,
        -- and just after them if it may select its rows by an earlier date.
        case when other.source = 'manual' then '{(,)}' else (
            select range_agg(daterange(
                lower(block) - case when mine.date_basis = 'posting' then 0 else {{ shift_days() }} end,
                upper(block) + case
                    when other.date_basis = 'posting' or other.has_earlier_rows then 0 else {{ shift_days() }}
                end
            ))
            from unnest(other.listed_days) as block
        ) end as reached_days,
        -- Where it proves that I have too many rows: well inside its periods, unless we date alike.
        (
            select range_agg({{ days_between('lower(block) + margin.days', 'upper(block) - 1 - margin.days') }})
            from unnest(other.proven_days - mine.proven_days) as block
        ) as proven_days
    from {{ ref('bankdedup', 'int_streams') }} as mine
    inner join {{ ref('bankdedup', 'int_streams') }} as other
        on mine.application_id = other.application_id and mine.account_id = other.account_id
    cross join lateral (
        select
            case when mine.lane_bits = other.lane_bits and not other.has_earlier_rows then 0 else {{ shift_days() }} end
                as days
    ) as margin
    where mine.stream_id != other.stream_id and not other.is_excluded
),

-- A stream's bit turns on where one of its blocks starts, and off where it ends.
switches as (
    select
        others.application_id,
        others.stream_id,
        blocks.aspect,
        others.stream_bit,
        unnest(array[coalesce(lower(blocks.days), '-infinity'), coalesce(upper(blocks.days), 'infinity')])
        + others.early_period_days as edge
    from others
    cross join lateral (
        select
            'covered' as aspect,
            unnest(others.covered_days) as days
        union all
        select
            'reached' as aspect,
            unnest(others.reached_days) as days
        union all
        select
            'proven' as aspect,
            unnest(others.proven_days) as days
    ) as blocks
    union all
    select
        mine.application_id,
        mine.stream_id,
        'proven' as aspect,
        mine.stream_bit,
        unnest(array[lower(block) - case when mine.has_earlier_rows then {{ shift_days() }} else 0 end, upper(block)])
        + mine.early_period_days as edge
    from {{ ref('bankdedup', 'int_streams') }} as mine
    cross join unnest(mine.proven_days) as block
),

timeline as (
    select
        application_id,
        stream_id,
        edge,
        {% for aspect in ['covered', 'reached', 'proven'] -%}
        coalesce(bit_xor(bit_xor(stream_bit) filter (where aspect = '{{ aspect }}')) over by_date, 0)
            as {{ aspect }}_bits{{ ',' if not loop.last }}
        {% endfor %}
    from switches
    group by application_id, stream_id, edge
    window by_date as (partition by application_id, stream_id order by edge)
),

arrays as (
    select
        application_id,
        stream_id,
        array_agg(edge order by edge) as edges,
        array_agg(covered_bits order by edge) as covered_bits,
        array_agg(reached_bits order by edge) as reached_bits,
        array_agg(proven_bits order by edge) as proven_bits
    from timeline
    group by application_id, stream_id
)

select
    streams.application_id,
    streams.stream_id,
    streams.account_id,
    streams.account_type,
    streams.currency,
    streams.source,
    streams.format = 'statement' as is_statement,
    streams.is_excluded,
    streams.amount_sign,
    streams.stream_bit,
    streams.lane_bits,
    streams.early_days,
    uuid_hash_extended(streams.account_id, 0) as account_seed,
    streams.freshness_rank,
    streams.suspect_claim_ids,
    case when bool_and(streams.has_earlier_rows) over lane then min(lower(streams.listed_days)) over lane end
        as first_listed_date,
    coalesce(bit_or(streams.stream_bit) filter (where streams.is_feed) over account, 0) as feed_bits,
    coalesce(bit_or(streams.stream_bit) filter (where streams.is_listed_by_purchase) over account, 0)
        as by_purchase_bits,
    arrays.edges,
    arrays.covered_bits,
    arrays.reached_bits,
    arrays.proven_bits
from {{ ref('bankdedup', 'int_streams') }} as streams
left join arrays on streams.application_id = arrays.application_id and streams.stream_id = arrays.stream_id
window
    account as (partition by streams.application_id, streams.account_id),
    lane as (partition by streams.application_id, streams.account_id, streams.lane_bits)
