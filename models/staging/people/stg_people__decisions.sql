-- One row per decision that stands, and row or review item that it names.
-- A decision is stored as one part per subject. Its last part is what the person said, and an earlier part about the
-- same subject says how it applies.
with parts as (
    select
        *,
        first_value(decision) over (partition by application_id, decided_at order by decision_id desc) as said
    from {{ source('bankdedup', 'decisions') }}
    where undone_at is null
)

select distinct on (application_id, subject_id, decided_at)
    application_id,
    subject_id,
    decided_at,
    -- Only a person who said `distinct` parts rows.
    case when decision = 'distinct' and said != 'distinct' then 'accept' else decision end as decision,
    target_id,
    facts
from parts
order by application_id, subject_id, decided_at, decision_id
