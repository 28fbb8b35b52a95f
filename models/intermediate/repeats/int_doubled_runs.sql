-- One row per set of equal rows, with how many generations of ids it comes in.
-- A renewed consent repeats a whole history, so the sign is a run of doubled rows, not the distance between two ids.
with neighbours as (
    select
        *,
        -- Where ids count upwards, real repeats on two days take turns, and twins straddle each other.
        coalesce(lag(lowest_id) over run >= highest_id or lag(highest_id) over run <= lowest_id, false) as is_break
    from {{ ref('bankdedup', 'int_equal_rows') }}
    window
        run as (partition by application_id, stream_id, run_number order by posted_date, lowest_id, amount, description)
),

parts as (
    select
        *,
        count(*) filter (where is_break) over (
            partition by application_id, stream_id, run_number order by posted_date, lowest_id, amount, description
        ) as part_number
    from neighbours
),

sized as (
    select
        *,
        dense_rank() over (part order by amount) as amount_rank,
        min(row_count) over part as fewest_rows,
        max(posted_date) over part > min(posted_date) over part as has_several_days
    from parts
    window part as (partition by application_id, stream_id, run_number, part_number)
)

select
    application_id,
    stream_id,
    posted_date,
    amount,
    description,
    source,
    row_count,
    has_batches,
    lowest_id,
    case
        -- Without such ids it takes a longer run, of different amounts: two fares a day are a habit.
        when not has_ids or not has_several_days or (lowest_id is null and max(amount_rank) over part < 5) then 1
        when row_count % fewest_rows != 0 and row_count % 3 = 0 then 3
        else fewest_rows
    end as generations
from sized
window part as (partition by application_id, stream_id, run_number, part_number)
