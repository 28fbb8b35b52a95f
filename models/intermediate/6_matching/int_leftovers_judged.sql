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

dropped as (
    select distinct
        application_id,
        transaction_id as pair_id
    from {{ ref('bankdedup', 'int_suspect_rows') }}
    where difference = amount
),

kept_by_name as not materialized (
    select * from {{ ref('bankdedup', 'int_copies_repeated') }}
    where is_kept_by_name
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
            when coalesce(named.transaction_id, named_twin.transaction_id) is not null then false
            when own.version_count < {{ var('min_rows_to_learn_habits') }} then false
            when cardinality(alone.lacking_stream_ids) = 0
                then own.is_feed and repeats.is_unusual and alone.amount % 1 != 0
            when repeats.is_unusual then repeats.witness_count > 0
            else repeats.is_shown_elsewhere and repeats.witness_count > 1
        end as is_doubtful
    from alone
    left join {{ ref('bankdedup', 'int_leftover_repeats') }} as repeats using (application_id, pair_id)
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
    left join kept_by_name as named
        on alone.application_id = named.application_id and alone.pair_id = named.transaction_id
    left join kept_by_name as named_twin
        on alone.application_id = named_twin.application_id and repeats.repeated_id = named_twin.transaction_id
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
