-- Every reason to refuse the batch that has just been written and analysed. Collapses from before it are not its doing.
select
    reason,
    source,
    delivery_id,
    line_number,
    subject,
    row_count
from roster_objections
where application_id = %(application)s
union all
select
    reason,
    source,
    delivery_id,
    line_number,
    subject,
    1 as row_count
from near_id_collapses
where application_id = %(application)s and transaction_id != all(cast(%(known_collapses)s as uuid[]))
order by reason, source, line_number, subject
