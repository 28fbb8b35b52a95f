{{ config(materialized='per_application', meta={'key': ['pair_id']}) }}

-- One row per pair that is decided, in doubt, or a copy of another pair. A row that takes no part in pairing is a pair.
-- A decision about one row holds for its whole pair, including the copies that arrive later.
with statements as (
    select
        application_id,
        transaction_id,
        cast(null as uuid) as pair_id,
        merged_into_id as original_id,
        case when merged_into_id is not null then 'decision' end as copy_reason,
        null as review_reason,
        is_excluded,
        decided_at
    from {{ ref('bankdedup', 'int_decided_rows') }}
    union all
    select
        application_id,
        transaction_id,
        cast(null as uuid) as pair_id,
        original_id,
        copy_reason,
        null as review_reason,
        false as is_excluded,
        null as decided_at
    from {{ ref('bankdedup', 'int_row_overrides') }}
    where original_id is not null
    union all
    select
        application_id,
        null as transaction_id,
        pair_id,
        original_id,
        reason as copy_reason,
        null as review_reason,
        false as is_excluded,
        null as decided_at
    from {{ ref('bankdedup', 'int_leftovers_paired') }}
    where is_copy
    union all
    select
        application_id,
        null as transaction_id,
        pair_id,
        original_id,
        copy_reason,
        review_reason,
        false as is_excluded,
        null as decided_at
    from {{ ref('bankdedup', 'int_leftovers_judged') }}
),

-- A pair's id is that of one of its rows, so an original is looked up alike whether it is a row or a pair.
placed as (
    select
        statements.application_id,
        coalesce(statements.pair_id, own.final_pair_id, statements.transaction_id) as pair_id,
        coalesce(original.final_pair_id, statements.original_id) as original_pair_id,
        statements.copy_reason,
        statements.review_reason,
        statements.is_excluded,
        statements.decided_at
    from statements
    left join {{ ref('bankdedup', 'int_rows_paired') }} as own
        on statements.application_id = own.application_id and statements.transaction_id = own.transaction_id
    left join {{ ref('bankdedup', 'int_rows_paired') }} as original
        on statements.application_id = original.application_id and statements.original_id = original.transaction_id
),

gathered as (
    select
        application_id,
        pair_id,
        bool_or(is_excluded) as is_excluded,
        bool_or(decided_at is not null) as is_decided,
        max(review_reason) as review_reason,
        {{ newest('copy_reason', 'decided_at desc nulls last, copy_reason asc') }} as copy_reason,
        (
            array_agg(original_pair_id order by decided_at desc nulls last, copy_reason asc)
            filter (where original_pair_id != pair_id)
        )[1] as original_pair_id
    from placed
    group by application_id, pair_id
),

-- If one of a doubtful pair is excluded, the other is the real payment.
freed as (
    select
        *,
        is_excluded or (
            copy_reason = 'doubtful_repeat'
            and bool_or(is_excluded) over (partition by application_id, coalesce(original_pair_id, pair_id))
        ) as is_freed
    from gathered
)

select
    application_id,
    pair_id,
    is_excluded,
    is_decided,
    case when is_freed is not true then original_pair_id end as original_pair_id,
    case when is_freed is not true then copy_reason end as copy_reason,
    case when is_freed is not true and not is_decided then review_reason end as review_reason
from freed
