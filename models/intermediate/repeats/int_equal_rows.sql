-- One row per set of posted rows in one stream that agree in date, amount and text, where there are two or more.
-- Sets are numbered so that those with no single row between them share a run.
with sets as (
    select
        application_id,
        stream_id,
        posted_date,
        amount,
        description,
        count(*) as row_count,
        min(id_sequence) as lowest_id,
        max(id_sequence) as highest_id
    from {{ ref('int_stream_rows') }}
    where status = 'posted'
    group by application_id, stream_id, posted_date, amount, description
),

-- A day at either end of a repeated history has single rows too, so each day's sets are taken together, before them.
days as (
    select
        *,
        count(*) filter (where row_count = 1) over (
            partition by application_id, stream_id order by posted_date
            groups between unbounded preceding and 1 preceding
        ) as run_number
    from sets
)

select * from days
where row_count > 1
