-- The applications that have been refreshed since a build's checks last passed, as in macros/checks.sql.
select
    known.application_id,
    known.stored_at
from applications as known
left join checked_applications as checked
    on known.application_id = checked.application_id and known.stored_at = checked.stored_at
where checked.has_passed is not true
