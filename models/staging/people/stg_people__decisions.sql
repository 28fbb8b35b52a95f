-- One row per row or review item that a person has decided: the latest decision that has not been undone.
select distinct on (application_id, subject_id)
    application_id,
    subject_id,
    decision,
    target_id
from {{ source('bankdedup', 'decisions') }}
where undone_at is null
order by application_id asc, subject_id asc, decided_at desc, decision_id asc
