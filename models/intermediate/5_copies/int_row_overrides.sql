{{ config(materialized='per_application', meta={'key': ['transaction_id']}) }}

-- One row per row that matching must know more about. A person's decision overrides the evidence.
with successors as not materialized (
    select
        application_id,
        transaction_id,
        successor_id
    from {{ ref('bankdedup', 'int_version_statuses') }}
    where successor_id is not null and not is_superseded
),

chosen as not materialized (
    select
        application_id,
        merged_into_id as transaction_id,
        max(decided_at) as chosen_at
    from {{ ref('bankdedup', 'int_decided_rows') }}
    where merged_into_id is not null
    group by application_id, merged_into_id
),

tied as not materialized (
    select * from {{ ref('bankdedup', 'int_equal_rows') }}
    where has_several_texts
),

concerned as (
    {% for rows in [
        ref('bankdedup', 'int_copies_replaced'), ref('bankdedup', 'int_copies_misread'),
        ref('bankdedup', 'int_copies_repeated'), ref('bankdedup', 'int_copies_resent'),
        ref('bankdedup', 'int_instalments'), ref('bankdedup', 'int_late_rows'), ref('bankdedup', 'int_decided_rows'),
        'successors', 'chosen', 'tied',
    ] -%}
    select
        application_id,
        transaction_id
    from {{ rows }}
    {{ 'union' if not loop.last }}
    {% endfor %}
),

gathered as (
    select
        application_id,
        transaction_id,
        coalesce(
            replaced.original_id, successors.successor_id, misread.original_id, repeated.original_id, resent.original_id
        ) as original_id,
        coalesce(
            replaced.copy_reason,
            case when successors.successor_id is not null then 'replaced' end,
            case when misread.original_id is not null then 'misread' end,
            case when repeated.original_id is not null then repeated.copy_reason end,
            resent.copy_reason
        ) as copy_reason,
        case when misread.original_id is not null then 'suspect_statement' else repeated.review_reason end
            as review_reason,
        repeated.is_risky_repeat,
        repeated.is_near_id,
        ties.tie_rank,
        ties.is_first_of_payee,
        case when late.posting_date is null then instalments.instalment_number end as instalment_number,
        late.posting_date,
        decided.decided_at is not null as is_decided,
        coalesce(decided.is_distinct, false) as is_distinct,
        coalesce(decided.is_excluded or decided.merged_into_id is not null, false) as is_given_up,
        chosen.chosen_at
    from concerned
    left join {{ ref('bankdedup', 'int_copies_replaced') }} as replaced using (application_id, transaction_id)
    left join successors using (application_id, transaction_id)
    left join {{ ref('bankdedup', 'int_copies_misread') }} as misread using (application_id, transaction_id)
    left join {{ ref('bankdedup', 'int_copies_repeated') }} as repeated using (application_id, transaction_id)
    left join {{ ref('bankdedup', 'int_copies_resent') }} as resent using (application_id, transaction_id)
    left join {{ ref('bankdedup', 'int_tie_breaks') }} as ties using (application_id, transaction_id)
    left join {{ ref('bankdedup', 'int_instalments') }} as instalments using (application_id, transaction_id)
    left join {{ ref('bankdedup', 'int_late_rows') }} as late using (application_id, transaction_id)
    left join {{ ref('bankdedup', 'int_decided_rows') }} as decided using (application_id, transaction_id)
    left join chosen using (application_id, transaction_id)
)

select
    application_id,
    transaction_id,
    case when not is_distinct and not is_given_up then original_id end as original_id,
    case when not is_distinct and not is_given_up and original_id is not null then copy_reason end as copy_reason,
    case when not is_decided then review_reason end as review_reason,
    -- Where evidence made a row a copy, `distinct` only takes that back, and the row is then matched as any other.
    case when original_id is null then is_distinct else is_given_up or not is_distinct end as stands_apart,
    is_distinct,
    is_decided,
    chosen_at,
    coalesce(is_risky_repeat and chosen_at is null, false) as is_risky_repeat,
    coalesce(is_near_id, false) as is_near_id,
    tie_rank,
    is_first_of_payee,
    instalment_number,
    posting_date
from gathered
