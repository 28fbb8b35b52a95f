-- One row per row that a person has decided. A merge lies dormant while its target is not a posted row of the account.
select
    decisions.application_id,
    decisions.subject_id as transaction_id,
    decisions.decision,
    decisions.target_id
from {{ ref('bankdedup', 'stg_people__decisions') }} as decisions
left join {{ ref('bankdedup', 'int_account_rows') }} as subjects
    on decisions.application_id = subjects.application_id and decisions.subject_id = subjects.transaction_id
left join {{ ref('bankdedup', 'int_account_rows') }} as targets
    on decisions.application_id = targets.application_id and decisions.target_id = targets.transaction_id
where decisions.decision != 'duplicate_of' or targets.account_id = subjects.account_id
