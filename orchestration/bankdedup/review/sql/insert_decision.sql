-- A decision and its parts share one time. The decision has the highest id, so a part about the same row overrides it.
with moment as materialized (
    select
        clock_timestamp() as decided_at,
        substr(md5(%(application)s), 1, 8) || substr(md5(cast(gen_random_uuid() as text)), 1, 16) as id_start
)

insert into decisions (application_id, decision_id, subject_id, decision, target_id, author, note, decided_at, facts)
select
    %(application)s,
    cast(moment.id_start || lpad(to_hex(parts.position), 8, '0') as uuid),
    parts.subject_id,
    parts.decision,
    parts.target_id,
    %(author)s,
    %(note)s,
    moment.decided_at,
    (select facts from int_review_items where application_id = %(application)s and item_id = parts.subject_id)
from moment
cross join unnest(cast(%(subject_ids)s as uuid[]), cast(%(decisions)s as text[]), cast(%(target_ids)s as uuid[]))
    with ordinality as parts (subject_id, decision, target_id, position)
returning decision_id
