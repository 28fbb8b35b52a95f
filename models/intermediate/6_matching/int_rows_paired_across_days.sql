{{ config(materialized='per_application', meta={'is_scratch': true}) }}

-- One row per row of an island with several days and streams, with its pair once left-overs have been paired too.
-- A same-day pair is left over if a stream that covers its day has no row in it. Each date group's first left-over pairs
-- with the other groups' first, and so on. In a shifted daily run the count is right, though a pair can be far apart.
with island_rows as not materialized (
    select * from {{ ref('bankdedup', 'int_rows_paired_same_day') }}
    where may_pair_across_days
),

-- In a lone island no stream has two rows, so there is only one way to pair them.
members as not materialized (
    select
        application_id,
        island,
        stream_id,
        max(count(*)) over island = 1 as is_lone,
        min(min(date_group)) over island != max(min(date_group)) over island as has_several_groups
    from island_rows
    group by application_id, island, stream_id
    window island as (partition by application_id, island)
),

pairs as not materialized (
    select
        application_id,
        island,
        pair_id,
        match_date,
        min(purchase_date) as purchase_date,
        array_agg(stream_id) as stream_ids,
        array_agg(date_group) as date_groups,
        bool_and(is_repeat) and not bool_or(is_proven) as is_unproven_repeat
    from island_rows
    group by application_id, island, pair_id, match_date
),

-- What each stream of the island says about each pair's day.
compared as not materialized (
    select
        pairs.*,
        members.is_lone,
        streams.stream_id,
        streams.date_group,
        case
            when members.is_lone then streams.stream_id != all(pairs.stream_ids)
            else streams.date_group != all(pairs.date_groups)
        end as is_absent,
        {{ covers('streams', 'pairs.match_date', 'pairs.purchase_date') }} as is_covered,
        -- The pair could be a copy of a row that the stream lists: just before its days if the pair's date may run
        -- early, and just after them if the stream may select its rows by an earlier date.
        streams.source = 'manual' or streams.listed_days && daterange(
            pairs.match_date - streams.early_period_days
            - case when streams.date_basis = 'posting' or streams.has_earlier_rows then 0 else {{ var('max_shift_days') }} end,
            pairs.match_date - streams.early_period_days
            + case when 'posting' = all(pairs.date_groups) then 0 else {{ var('max_shift_days') }} end,
            '[]'
        ) as is_within_reach,
        -- A further copy that a proven statement of the same date group lacks has no counterpart on any day.
        pairs.is_unproven_repeat and streams.date_group = any(pairs.date_groups)
        and streams.proven_days @> (pairs.match_date - streams.early_period_days) as is_disproved
    from pairs
    inner join members using (application_id, island)
    inner join {{ ref('bankdedup', 'int_streams') }} as streams using (application_id, stream_id)
    where members.is_lone or members.has_several_groups
),

judged as (
    select
        application_id,
        island,
        pair_id,
        is_lone,
        bool_or(is_absent and is_covered) as is_left_over,
        bool_or(is_absent and is_within_reach) as is_within_reach,
        bool_or(is_disproved) as is_disproved
    from compared
    group by application_id, island, pair_id, is_lone
),

-- The date groups, or in a lone island the streams, that cover some row which is not theirs.
sought as (
    select
        application_id,
        island,
        array_agg(distinct case when is_lone then stream_id else date_group end) as names
    from compared
    where is_covered and stream_id != all(stream_ids)
    group by application_id, island
),

-- Who may pair across days: left-overs first, then rows just outside the days of a stream that has left-overs.
turns as (
    select
        island_rows.*,
        judged.is_lone,
        sought.names is not null as has_coverage,
        case
            when judged.is_disproved then null
            when judged.is_left_over or (judged.is_lone and island_rows.has_link) then 1
            when not judged.is_lone and not judged.is_within_reach then null
            when
                bool_or(case when judged.is_lone then island_rows.stream_id else island_rows.date_group end = any(sought.names))
                over (partition by application_id, pair_id)
                then 2
        end as turn
    from island_rows
    inner join judged using (application_id, island, pair_id)
    left join sought using (application_id, island)
),

queued as (
    select
        *,
        case
            when turn is null then null
            when is_lone then 1
            else dense_rank() over (partition by application_id, island, date_group order by turn, match_date, occurrence)
        end as place
    from turns
),

-- Two rows on different days pair only if at least one of them lies where the other's stream is complete.
placed as (
    select
        *,
        case when place <= max(place) filter (where turn = 1) over (partition by application_id, island) then place end
            as paired_place
    from queued
)

select
    application_id,
    transaction_id,
    first_value(transaction_id) over pair as pair_id,
    case
        when is_lone and not has_coverage then 'purchase_date_or_balance'
        when is_lone or max(match_date) over pair - min(match_date) over pair <= {{ var('max_shift_days') }} then 'nearby_date'
        else 'shifted_run'
    end as pairing_reason
from placed
window pair as (
    partition by application_id, island, paired_place, case when paired_place is null then pair_id end
    order by transaction_id rows between unbounded preceding and unbounded following
)
