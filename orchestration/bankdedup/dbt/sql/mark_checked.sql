-- An application that has been refreshed again or erased meanwhile is left out.
insert into checked_applications (application_id, stored_at, has_passed)
select
    known.application_id,
    known.stored_at,
    true as has_passed
from unnest(cast(%(names)s as text[]), cast(%(times)s as timestamptz[])) as passed (application_id, stored_at)
inner join applications as known on passed.application_id = known.application_id and passed.stored_at = known.stored_at
on conflict (application_id) do update set stored_at = excluded.stored_at, has_passed = true
