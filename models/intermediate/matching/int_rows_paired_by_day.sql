-- One row per row, paired with the rows that share its day and occurrence number in other streams.
-- A pair is left over if a stream that covers its day has no row in it. It may then pair with one on another day.
select
    *,
    bit_or(stream_bit) over same_day as day_stream_bits,
    bit_or(lane_bits) over same_day as day_lane_bits,
    bit_or(covered_bits) over same_day as day_covered_bits,
    bit_or(reached_bits) over same_day as day_reached_bits,
    bool_or(proven_bits & stream_bit != 0) over same_day as has_proof,
    -- In a lone island no stream has two rows, so there is only one way to pair them.
    count(*) over island = bit_count(cast(bit_or(stream_bit) over island as bit(64))) as is_lone,
    case
        when count(*) over island = bit_count(cast(bit_or(stream_bit) over island as bit(64))) + 1
            then bit_or(stream_bit) over island - bit_xor(stream_bit) over island = stream_bit
    end as is_one_of_two,
    bool_or(is_linked and not starts_island) over island is true as has_link,
    bit_or(covered_bits) over island & bit_or(stream_bit) over island as sought_bits
from {{ ref('bankdedup', 'int_rows_in_islands') }}
window
    same_day as (partition by application_id, island, match_date, occurrence),
    island as (partition by application_id, island)
