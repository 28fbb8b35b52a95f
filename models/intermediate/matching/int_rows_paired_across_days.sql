-- One row per row, with its group. Within an island, each lane's first left-over pairs with the other lanes' first,
-- and so on. In a shifted daily run this gives the right count, although the last pair can be far apart.
with queued as (
    select
        *,
        case when is_lone then 1 else dense_rank() over queue end as place
    from {{ ref('int_rows_paired_by_day') }}
    window queue as (partition by application_id, island, lane_bits order by turn, match_date, occurrence)
),

measured as (
    select
        *,
        -- Two rows on different days pair only if at least one of them lies where the other's stream is complete.
        turn is not null and place <= max(place) filter (where turn = 1) over island as is_queued,
        max(place) filter (where turn = 1 and day_stream_bits & island_proven_bits != 0) over island as last_proven_place
    from (
        select
            *,
            bit_or(proven_bits) over (partition by application_id, island) as island_proven_bits
        from queued
    ) as proofs
    window island as (partition by application_id, island)
),

judged as (
    select
        *,
        proven_bits != 0 and proven_bits & day_stream_bits = 0
        and not coalesce(is_queued and place <= last_proven_place, false) as is_unproven
    from measured
)

select
    *,
    is_surplus_in_lane or (is_unproven and occurrence > 1 and is_first_of_payee is not true and standing > 0) as is_surplus,
    case when is_queued then null else match_date end as group_date,
    case when is_queued then place else occurrence end as group_number
from judged
