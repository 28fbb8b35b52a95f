-- One row per row, paired with the rows that share its day and occurrence number in other streams.
-- A pair is left over if a stream that covers its day has no row in it. It may then pair with one on another day.
with days as (
    select
        *,
        bit_or(stream_bit) over same_day as day_stream_bits,
        bit_or(lane_bits) over same_day as day_lane_bits,
        bit_or(covered_bits) over same_day as day_covered_bits,
        bit_or(reached_bits) over same_day as day_reached_bits,
        -- In a lone island no stream has two rows, so there is only one way to pair them.
        count(*) over island = bit_count(cast(bit_or(stream_bit) over island as bit(64))) as is_lone,
        min(coalesce(purchase_date, match_date)) over island = max(coalesce(purchase_date, match_date)) over island
        or (count(balance) over island > 1 and min(balance) over island = max(balance) over island) as is_linked,
        bit_or(covered_bits) over island & bit_or(stream_bit) over island as sought_bits
    from {{ ref('int_rows_in_islands') }}
    window
        same_day as (partition by application_id, island, match_date, occurrence),
        island as (partition by application_id, island)
),

judged as (
    select
        *,
        -- A further copy that a proven statement of the same lane lacks.
        occurrence > 1 and is_first_of_payee is not true and standing > 0
        and proven_bits & lane_bits != 0 and proven_bits & day_stream_bits = 0 as is_surplus_in_lane,
        day_covered_bits & sought_bits & ~case when is_lone then day_stream_bits else day_lane_bits end != 0 as is_left_over
    from days
)

select
    *,
    -- Who may pair across days: left-overs first, then rows just outside the days of a stream that has left-overs.
    case
        when is_surplus_in_lane then null
        when is_left_over or (is_lone and is_linked) then 1
        when is_lone and sought_bits & day_stream_bits != 0 then 2
        when sought_bits & lane_bits != 0 and day_reached_bits & ~day_lane_bits != 0 then 2
    end as turn
from judged
