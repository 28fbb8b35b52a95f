-- One row per left-over that may repeat another row of its stream: which row, who else shows that row, and whether so
-- many equal rows in a day are a habit.
with suspects as not materialized (
    select * from {{ ref('bankdedup', 'int_leftovers') }}
    where is_disproved or (is_repeat and (is_risky_repeat or cardinality(lacking_stream_ids) > 0))
),

amounts as not materialized (
    select distinct
        application_id,
        account_id,
        amount
    from suspects
),

equal_rows as not materialized (
    select
        paired.*,
        array_agg(paired.stream_id) over (partition by application_id, paired.final_pair_id) as pair_stream_ids
    from {{ ref('bankdedup', 'int_rows_paired') }} as paired
    inner join amounts using (application_id, account_id, amount)
),

-- A row repeats its stream's first equal row of the day, or else one with the same text that was bought on the same day
-- or is the only other one nearby. Of those, the one that most streams show comes first.
twins as (
    select
        *,
        first_value(pair_stream_ids) over same_day as witness_stream_ids,
        nullif(case
            when is_repeat then first_value(transaction_id) over same_day
            when purchase_date is not null and count(*) over same_purchase > 1
                then first_value(transaction_id) over same_purchase
            when count(*) over nearby = 2 and min(description) over nearby = max(description) over nearby
                then first_value(transaction_id) over nearby
        end, transaction_id) as repeated_id
    from equal_rows
    {% set best_first -%}
        order by cardinality(pair_stream_ids) desc, transaction_id asc
        rows between unbounded preceding and unbounded following
    {%- endset -%}
    window
        nearby as (partition by application_id, island, stream_id {{ best_first }}),
        same_day as (partition by application_id, island, stream_id, match_date order by occurrence),
        same_purchase as (partition by application_id, island, stream_id, purchase_date, description {{ best_first }})
),

days as (
    select
        application_id,
        account_id,
        amount,
        coalesce(max(same_day.occurrence) filter (where same_day.is_repeat), 1) as row_count,
        string_agg(distinct same_day.stream_id, ' ') filter (where same_day.is_repeat) as repeating_streams
    from {{ ref('bankdedup', 'int_rows_paired_same_day') }} as same_day
    inner join amounts using (application_id, account_id, amount)
    group by application_id, account_id, amount, same_day.match_date
),

habits as (
    select
        application_id,
        account_id,
        amount,
        -- The most rows that a day has, once the busiest day or few are set aside.
        coalesce((array_agg(row_count order by row_count desc))[
            2 + cast(floor({{ var('max_unusual_day_share') }} * count(*)) as integer)
        ], 1) as usual_row_count,
        string_to_array(string_agg(distinct repeating_streams, ' '), ' ') as repeating_stream_ids
    from days
    group by application_id, account_id, amount
)

select
    suspects.application_id,
    suspects.pair_id,
    twins.repeated_id,
    -- A source that lacks the first row too says nothing about the second.
    (
        select count(*) from unnest(twins.witness_stream_ids) as witness
        where witness = any(suspects.lacking_stream_ids)
    ) as witness_count,
    twins.occurrence > habits.usual_row_count as is_unusual,
    coalesce(habits.repeating_stream_ids && suspects.lacking_stream_ids, false) as is_shown_elsewhere
from suspects
inner join habits using (application_id, account_id, amount)
inner join twins
    on
        suspects.application_id = twins.application_id and suspects.pair_id = twins.final_pair_id
        and suspects.stream_ids[1] = twins.stream_id
where twins.repeated_id is not null
