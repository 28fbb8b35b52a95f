{{ config(materialized='per_application', meta={'key': ['transaction_id']}) }}

-- One row per row that a person has decided, with what the decisions that stand mean together.
-- The latest says whether it is excluded or merged. A row that was called distinct stays apart whatever is said later,
-- so that its former pair does not share its fate.
with decided as (
    select
        application_id,
        subject_id as transaction_id,
        (array_agg(decision order by decided_at desc))[1] as decision,
        (array_agg(target_id order by decided_at desc))[1] as target_id,
        max(decided_at) as decided_at,
        bool_or(decision = 'distinct') as is_distinct
    from {{ ref('bankdedup', 'stg_people__decisions') }}
    group by application_id, subject_id
)

select
    decided.application_id,
    decided.transaction_id,
    subjects.account_id,
    subjects.stream_id,
    subjects.amount,
    subjects.match_date,
    decided.decided_at,
    decided.is_distinct,
    decided.decision = 'exclude' as is_excluded,
    -- A merge lies dormant while its two rows are not both posted rows of one account.
    case when subjects.status = 'posted' then targets.transaction_id end as merged_into_id
from decided
inner join {{ ref('bankdedup', 'int_account_rows') }} as subjects
    on decided.application_id = subjects.application_id and decided.transaction_id = subjects.transaction_id
left join {{ ref('bankdedup', 'int_account_rows') }} as targets
    on
        decided.application_id = targets.application_id
        and decided.target_id = targets.transaction_id
        and subjects.account_id = targets.account_id
        and targets.status = 'posted'
