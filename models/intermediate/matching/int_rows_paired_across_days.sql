-- One row per row, with its place in its lane's queue. Within an island, each lane's first left-over pairs with the
-- other lanes' first, and so on. In a shifted daily run this gives the right count, though a pair can be far apart.
with judged as (
    select
        *,
        proven_bits & ~stream_bit != 0 and not has_proof as lacks_proof,
        occurrence > 1 and (finding).is_first_of_payee is not true and choice_rank >= 0 as is_repeat
    from {{ ref('bankdedup', 'int_rows_paired_by_day') }}
),

turns as (
    select
        *,
        -- Who may pair across days: left-overs first, then rows just outside the days of a stream that has left-overs.
        case
            -- A further copy that a proven statement of the same lane lacks has no counterpart on any day.
            when lacks_proof and is_repeat and proven_bits & lane_bits != 0 then null
            when
                day_covered_bits & sought_bits & ~case when is_lone then day_stream_bits else day_lane_bits end != 0
                then 1
            when is_lone and has_link then 1
            when is_lone and sought_bits & day_stream_bits != 0 then 2
            when sought_bits & lane_bits != 0 and day_reached_bits & ~day_lane_bits != 0 then 2
        end as turn
    from judged
),

queued as (
    select
        *,
        case when is_lone then 1 else dense_rank() over queue end as place
    from turns
    window queue as (partition by application_id, island, lane_bits order by turn, match_date, occurrence)
)

select
    *,
    -- Two rows on different days pair only if at least one of them lies where the other's stream is complete.
    turn is not null and place <= coalesce(max(place) filter (where turn = 1) over island, 0) as is_queued,
    turn is not null
    and place <= coalesce(max(place) filter (where turn = 1 and has_proof) over island, 0) as finds_proof,
    -- A stream has an amount twice within days, with one text, and every other stream has it once.
    case
        when min(description) filter (where is_one_of_two) over island
            = max(description) filter (where is_one_of_two) over island
            then min(position) filter (where has_proof) over island
    end as proof_position
from queued
window island as (partition by application_id, island)
