-- One row per set of posted rows in one stream that agree in date, amount and text: in how many generations of ids it
-- comes, and what the first rule of the risk seed that fits it says.
-- A renewed consent repeats a whole history, so the sign is a run of doubled rows, not the distance between two ids.
with sets as (
    select
        application_id,
        stream_id,
        posted_date,
        amount,
        description,
        min(source) as source,
        min(currency) as currency,
        min(listed_date) as listed_date,
        count(*) as row_count,
        bool_and(has_id) as has_ids,
        bool_or(batch_key is not null) as has_batches,
        min(id_sequence) as lowest_id,
        max(id_sequence) as highest_id
    from {{ ref('bankdedup', 'int_equal_rows') }}
    group by application_id, stream_id, posted_date, amount, description
    having count(*) > 1
),

days as (
    select
        application_id,
        stream_id,
        listed_date,
        sum(count(*)) over (partition by application_id, stream_id order by listed_date) - count(*) as earlier_row_count
    from {{ ref('bankdedup', 'int_stream_rows') }}
    where status = 'posted'
    group by application_id, stream_id, listed_date
),

-- Sets with no day of single rows between them share a run, which is known by the single rows on earlier days.
runs as (
    select
        sets.*,
        days.earlier_row_count - coalesce(sum(sets.row_count) over (
            partition by application_id, stream_id order by listed_date
            groups between unbounded preceding and 1 preceding
        ), 0) as run_number
    from sets
    inner join days using (application_id, stream_id, listed_date)
),

-- Where ids count upwards, real repeats on two days take turns, and twins straddle each other.
breaks as (
    select
        *,
        coalesce(lag(lowest_id) over run >= highest_id or lag(highest_id) over run <= lowest_id, false) as is_break
    from runs
    window run as (
        partition by application_id, stream_id, run_number order by posted_date, lowest_id, amount, description
    )
),

parts as (
    select
        *,
        count(*) filter (where is_break) over run as part_number
    from breaks
    window run as (
        partition by application_id, stream_id, run_number order by posted_date, lowest_id, amount, description
    )
),

sized as (
    select
        *,
        dense_rank() over (part order by amount) + dense_rank() over (part order by amount desc) - 1 as amount_count,
        min(row_count) over part as fewest_rows,
        max(posted_date) over part > min(posted_date) over part as has_several_days
    from parts
    window part as (partition by application_id, stream_id, run_number, part_number)
)

select distinct on (application_id, stream_id, sized.posted_date, sized.amount, sized.description)
    application_id,
    stream_id,
    sized.posted_date,
    sized.amount,
    sized.description,
    sized.row_count,
    sized.has_batches,
    case
        when not sized.has_ids or not sized.has_several_days then 1
        -- Without such ids it takes a longer run, of different amounts: two fares a day are a habit.
        when sized.lowest_id is null and sized.amount_count < {{ var('min_amounts_in_repeated_history') }} then 1
        when sized.row_count % sized.fewest_rows != 0 and sized.row_count % 3 = 0 then 3
        else sized.fewest_rows
    end as generations,
    risk.repeat_action,
    risk.repeat_action = 'keep' and (risk.source is not null or risk.description_pattern != '') as is_kept_by_name
from sized
inner join {{ ref('bankdedup', 'int_streams') }} as streams using (application_id, stream_id)
left join {{ ref('bankdedup', 'currency_scales') }} as scales
    on strpos(scales.currencies, coalesce(sized.currency, streams.currency)) > 0
left join {{ ref('bankdedup', 'stg_policy__repeat_risk') }} as risk
    on
        coalesce(risk.source = lower(sized.source), true)
        and coalesce(risk.amount_sign = sign(sized.amount), true)
        and coalesce(risk.currency = coalesce(sized.currency, streams.currency), true)
        and abs(sized.amount)
        >= risk.min_amount * case when risk.currency is null then coalesce(scales.units_per_dollar, 1) else 1 end
        and (risk.description_pattern = '' or sized.description ~* risk.description_pattern)
order by application_id, stream_id, sized.posted_date, sized.amount, sized.description, risk.rule_order
