{{ config(materialized='per_application', meta={'key': ['pair_id']}) }}

-- One row per pair that some stream of its account lacks, on or near the days that the stream lists, and per large
-- repeat that only one stream shows.
with pairs as (
    select
        application_id,
        coalesce(across.joined_pair_id, pair_id) as pair_id,
        same_day.account_id,
        same_day.amount,
        same_day.currency,
        same_day.island,
        count(*) over (partition by application_id, same_day.amount, same_day.account_id) as pairs_of_amount,
        count(*) over (
            partition by application_id, same_day.amount, same_day.account_id, same_day.island
        ) as pairs_of_island,
        min(same_day.match_date) as first_date,
        max(same_day.match_date) as last_date,
        min(same_day.purchase_date) as purchase_date,
        min(same_day.description) as description,
        min(same_day.external_id) as external_id,
        min(same_day.balance) as balance,
        min(same_day.instalment_number) as instalment_number,
        array_agg(same_day.stream_id) as stream_ids,
        array_agg(same_day.listing_stream_id) as listing_stream_ids,
        array_agg(same_day.date_group) as date_groups,
        bool_or(same_day.is_proven) as is_proven,
        bool_and(same_day.is_repeat) as is_repeat,
        bool_or(same_day.is_risky_repeat) as is_risky_repeat
    from {{ ref('bankdedup', 'int_rows_paired_same_day') }} as same_day
    left join {{ ref('bankdedup', 'int_rows_paired_across_days') }} as across using (application_id, pair_id)
    group by
        application_id, coalesce(across.joined_pair_id, pair_id), same_day.account_id, same_day.amount,
        same_day.currency, same_day.island
),

absences as (
    select
        pairs.*,
        streams.stream_id,
        streams.is_feed,
        -- On the days that two files list together, neither lacks the other's rows.
        streams.stream_id != all(pairs.stream_ids) and streams.stream_id != all(pairs.listing_stream_ids)
        and (streams.continued_stream_id = any(pairs.stream_ids) and streams.continued_days @> pairs.first_date)
        is not true
        and {{ covers('streams', 'pairs.first_date', 'pairs.purchase_date') }}
        and {{ covers('streams', 'pairs.last_date', 'pairs.purchase_date') }} as is_covered,
        -- Unless the two date alike, a statement disproves only what lies well inside its periods.
        streams.stream_id != all(pairs.stream_ids) and streams.proven_days @> daterange(
            pairs.first_date - streams.early_period_days - margin.days,
            pairs.last_date - streams.early_period_days + margin.days,
            '[]'
        ) as is_disproved
    from pairs
    inner join {{ ref('bankdedup', 'int_streams') }} as streams using (application_id, account_id)
    cross join lateral (
        select
            case
                when streams.date_group = any(pairs.date_groups) and not streams.has_earlier_rows then 0
                else {{ var('max_shift_days') }}
            end as days
    ) as margin
    where
        (streams.stream_id != all(pairs.stream_ids) or (pairs.is_risky_repeat and cardinality(pairs.stream_ids) = 1))
        and not streams.is_excluded
        and streams.listed_days && daterange(
            pairs.first_date - {{ var('max_posting_lag_days') }}, pairs.last_date + {{ var('max_posting_lag_days') }},
            '[]'
        )
)

select distinct on (application_id, pair_id)
    application_id,
    pair_id,
    account_id,
    amount,
    currency,
    island,
    pairs_of_amount,
    pairs_of_island,
    first_date,
    last_date,
    purchase_date,
    description,
    external_id,
    balance,
    instalment_number,
    case when cardinality(stream_ids) = 1 then stream_ids else {{ sorted('stream_ids') }} end as stream_ids,
    date_groups,
    is_proven,
    is_repeat,
    is_risky_repeat,
    coalesce(array_agg(stream_id) filter (where is_covered) over pair, '{}') as lacking_stream_ids,
    bool_or(is_covered and is_feed) over pair as is_missing_from_feed,
    bool_or(is_disproved) over pair and not is_proven as is_disproved
from absences
window pair as (partition by application_id, pair_id)
