-- The rows that are counted as copies of a row whose id is next to theirs, or nearly.
select distinct evidence.transaction_id
from int_row_evidence as evidence
inner join int_row_findings as findings
    on findings.application_id = %(application)s and evidence.transaction_id = findings.transaction_id
where evidence.application_id = %(application)s and evidence.is_near_id and evidence.follows_id = findings.follows_id
