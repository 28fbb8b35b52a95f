-- One row per set of posted rows in one stream that agree in date, amount and text, where there are two or more.
-- Sets with no day of single rows between them share a run.
with sets as (
    select
        application_id,
        stream_id,
        posted_date,
        amount,
        description,
        min(source) as source,
        min(listed_date) as listed_date,
        count(*) as row_count,
        bool_and(has_id) as has_ids,
        bool_or(batch_key is not null) as has_batches,
        min(id_sequence) as lowest_id,
        max(id_sequence) as highest_id
    from {{ ref('bankdedup', 'int_repeated_rows') }}
    group by application_id, stream_id, posted_date, amount, description
    having count(*) > 1
)

select
    sets.*,
    -- The single rows on earlier days: all the stream's rows on those days, less those in sets.
    streams.earlier_row_counts[width_bucket(sets.listed_date, streams.active_dates)]
    - coalesce(sum(sets.row_count) over (
        partition by sets.application_id, sets.stream_id order by sets.listed_date
        groups between unbounded preceding and 1 preceding
    ), 0) as run_number
from sets
inner join {{ ref('bankdedup', 'int_streams_described') }} as streams
    on sets.application_id = streams.application_id and sets.stream_id = streams.stream_id
