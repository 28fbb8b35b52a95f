{{ config(materialized='per_application', meta={'key': ['transaction_id']}) }}

-- One row per row that matching must know more about. A person's decision overrides the evidence.
with evidence as not materialized (
    select distinct on (application_id, transaction_id) *
    from {{ ref('bankdedup', 'int_row_evidence') }}
    order by application_id, transaction_id, evidence_rank
),

-- Two suspect readings can each look like a misreading of the other. One of them has to stay.
one_way as (
    select evidence.* from evidence
    where not exists (
        select from evidence as back
        where
            back.application_id = evidence.application_id
            and back.transaction_id = evidence.follows_id
            and back.match_reason = 'misread'
            and evidence.match_reason = 'misread'
            and back.follows_id = evidence.transaction_id
            and back.transaction_id > evidence.transaction_id
    )
),

facts as (
    select
        application_id,
        unnest(array[transaction_id, follows_id]) as transaction_id,
        unnest(array[follows_id]) as follows_id,
        unnest(array[match_reason]) as match_reason,
        unnest(array[review_reason]) as review_reason,
        unnest(array[is_risky_repeat]) as is_risky_repeat,
        unnest(array[false, true]) as is_followed,
        null as decision,
        cast(null as uuid) as merged_into_id,
        false as is_chosen,
        cast(null as integer) as tie_rank,
        cast(null as boolean) as is_first_of_payee
    from one_way
    union all
    select
        application_id,
        unnest(array[transaction_id, target_id]) as transaction_id,
        null as follows_id,
        null as match_reason,
        null as review_reason,
        null as is_risky_repeat,
        unnest(array[false, true]) as is_followed,
        unnest(array[decision]) as decision,
        unnest(array[target_id]) as merged_into_id,
        unnest(array[false, true]) as is_chosen,
        null as tie_rank,
        null as is_first_of_payee
    from {{ ref('bankdedup', 'int_decided_rows') }}
    union all
    select
        application_id,
        transaction_id,
        null as follows_id,
        null as match_reason,
        null as review_reason,
        null as is_risky_repeat,
        false as is_followed,
        null as decision,
        null as merged_into_id,
        false as is_chosen,
        tie_rank,
        is_first_of_payee
    from {{ ref('bankdedup', 'int_tie_breaks') }}
),

gathered as (
    select
        application_id,
        transaction_id,
        {{ any_uuid('follows_id') }} as follows_id,
        {{ any_uuid('merged_into_id') }} as merged_into_id,
        max(match_reason) as match_reason,
        max(review_reason) as review_reason,
        bool_or(is_risky_repeat) as is_risky_repeat,
        max(decision) as decision,
        bool_or(is_followed) as is_followed,
        bool_or(is_chosen) as is_chosen,
        max(tie_rank) as tie_rank,
        bool_or(is_first_of_payee) as is_first_of_payee
    from facts
    where transaction_id is not null
    group by application_id, transaction_id
)

select
    application_id,
    transaction_id,
    case when not is_chosen and coalesce(decision, 'accept') = 'accept' then follows_id end as follows_id,
    match_reason,
    review_reason,
    is_risky_repeat and not is_chosen and coalesce(decision, '') != 'distinct' as is_risky_repeat,
    -- Where the evidence made a row a copy, `distinct` only takes that back, and the row is matched as any other.
    case when decision = 'distinct' and follows_id is not null then 'accept' else decision end as decision,
    merged_into_id,
    is_followed,
    is_chosen,
    -- The later of a risky pair is the one in doubt.
    coalesce(tie_rank, 0) + case when is_risky_repeat then 1000000 else 0 end as tie_rank,
    is_first_of_payee
from gathered
