{{ config(materialized='per_application', meta={'key': ['pair_id'], 'only_with': 'int_leftovers'}) }}

-- One row per left-over that has found no counterpart, and that is a copy of a row of its own stream or is in doubt.
with paired as not materialized (
    select distinct
        application_id,
        unnest(array[pair_id, original_id]) as pair_id
    from {{ ref('bankdedup', 'int_leftovers_paired') }}
),

-- A row that a person has parted from its pair leaves the other alone, which is then no news.
explained as not materialized (
    select
        application_id,
        leftovers.pair_id
    from {{ ref('bankdedup', 'int_leftovers') }} as leftovers
    inner join {{ ref('bankdedup', 'int_decided_rows') }} as parted using (application_id, account_id, amount)
    inner join {{ ref('bankdedup', 'int_row_overrides') }} as overrides using (application_id, transaction_id)
    where
        parted.is_distinct and overrides.stands_apart
        and abs(parted.match_date - leftovers.first_date) <= {{ var('max_shift_days') }}
    group by application_id, leftovers.pair_id, leftovers.lacking_stream_ids
    having leftovers.lacking_stream_ids <@ array_agg(parted.stream_id)
),

alone as not materialized (
    select leftovers.* from {{ ref('bankdedup', 'int_leftovers') }} as leftovers
    left join paired using (application_id, pair_id)
    left join explained using (application_id, pair_id)
    where
        paired.pair_id is null and explained.pair_id is null
        and (leftovers.is_disproved or leftovers.is_risky_repeat or cardinality(leftovers.lacking_stream_ids) > 0)
),

-- What it may repeat: its stream's first equal row of the day, or one with the same text that was bought on the same
-- day or is the only other one nearby.
repeats as (
    select
        application_id,
        alone.pair_id,
        coalesce(
            {{ any_uuid(
                'equal_rows.transaction_id',
                filter='alone.is_repeat and equal_rows.occurrence = 1'
                    ~ ' and equal_rows.match_date between alone.first_date and alone.last_date',
            ) }},
            {{ any_uuid(
                'equal_rows.transaction_id',
                filter='equal_rows.purchase_date = alone.purchase_date and equal_rows.description = alone.description',
            ) }},
            case
                when count(*) = 1 and bool_and(equal_rows.description = alone.description)
                    then {{ any_uuid('equal_rows.transaction_id') }}
            end
        ) as repeated_id
    from alone
    inner join {{ ref('bankdedup', 'int_rows_paired') }} as equal_rows using (application_id, island)
    where
        (alone.is_disproved or alone.is_repeat)
        and equal_rows.stream_id = alone.stream_ids[1] and equal_rows.final_pair_id != alone.pair_id
    group by application_id, alone.pair_id
),

-- A second coffee is a habit if other days have two as well.
habits as (
    select
        application_id,
        alone.pair_id,
        count(distinct equal_rows.match_date) filter (
            where equal_rows.is_repeat and equal_rows.occurrence >= alone.occurrence
        ) <= 1 + {{ var('max_unusual_day_share') }} * count(distinct equal_rows.match_date) as is_unusual,
        bool_or(sides.is_lacking and equal_rows.is_repeat) as is_shown_elsewhere,
        -- A source that lacks the first row too says nothing about the second.
        bool_or(sides.is_lacking and equal_rows.island = alone.island) as has_witness,
        count(distinct equal_rows.stream_id) filter (
            where sides.is_lacking and abs(equal_rows.match_date - alone.first_date) <= 1
        ) as same_day_witness_count
    from alone
    inner join {{ ref('bankdedup', 'int_rows_paired_same_day') }} as equal_rows
        using (application_id, account_id, amount)
    cross join lateral (select equal_rows.stream_id = any(alone.lacking_stream_ids) as is_lacking) as sides
    where alone.is_repeat and cardinality(alone.stream_ids) = 1
    group by application_id, alone.pair_id
),

dropped as (
    select distinct
        application_id,
        transaction_id as pair_id
    from {{ ref('bankdedup', 'int_suspect_rows') }}
    where difference = amount
),

-- Of two rows that a statement both lacks, neither stands for the other.
judged as (
    select
        alone.*,
        repeats.repeated_id,
        streams.document_stream_ids,
        alone.is_disproved and repeats.repeated_id is not null
        and (
            alone.is_repeat
            or count(*) filter (where alone.is_disproved) over (partition by alone.application_id, alone.island) = 1
        )
            as is_surplus,
        -- One stream lists a row again. If that is likelier a slip than a payment, it counts once until a person says.
        alone.is_repeat and cardinality(alone.stream_ids) = 1 and not alone.is_disproved
        and repeats.repeated_id is not null and case
            when alone.is_risky_repeat and cardinality(alone.lacking_stream_ids) > 0 then true
            -- Balances vouch for it, or it is just what a statement lacks to add up.
            when alone.is_proven or dropped.pair_id is not null then false
            when own.version_count < {{ var('min_rows_to_learn_habits') }} then false
            when cardinality(alone.lacking_stream_ids) = 0
                then own.is_feed and habits.is_unusual and alone.amount % 1 != 0
            when habits.is_unusual then habits.has_witness
            else habits.is_shown_elsewhere and habits.same_day_witness_count > 1
        end as is_doubtful
    from alone
    left join repeats using (application_id, pair_id)
    left join habits using (application_id, pair_id)
    left join dropped using (application_id, pair_id)
    inner join (
        select
            application_id,
            account_id,
            array_agg(stream_id) filter (where is_document) as document_stream_ids
        from {{ ref('bankdedup', 'int_streams') }}
        group by application_id, account_id
    ) as streams using (application_id, account_id)
    inner join {{ ref('bankdedup', 'int_streams') }} as own
        on alone.application_id = own.application_id and alone.stream_ids[1] = own.stream_id
)

select
    application_id,
    pair_id,
    case when is_surplus or is_doubtful then repeated_id end as original_id,
    case when is_surplus then 'surplus_copy' when is_doubtful then 'doubtful_repeat' end as copy_reason,
    case
        when is_surplus then null
        when is_doubtful then 'doubtful_repeat'
        -- A forgery can add up too.
        when amount > 0 and is_missing_from_feed and stream_ids <@ document_stream_ids then 'statement_only_deposit'
        when is_disproved then 'not_on_statement'
    end as review_reason
from judged
where is_disproved or is_doubtful or (amount > 0 and is_missing_from_feed)
