-- A decision and its parts share one time. The decision has the highest id, so a part about the same row overrides it.
with moment as materialized (
    select
        clock_timestamp() as decided_at,
        substr(md5(%(application)s), 1, 8) || substr(md5(cast(gen_random_uuid() as text)), 1, 16) as id_start
),

-- A settled item leaves the queue, so the log keeps what it was. A stream's id outlasts its account's.
items as (
    select
        item_id,
        facts,
        jsonb_build_object(
            'kind', kind, 'first_date', first_date, 'last_date', last_date,
            'amount_at_stake', cast(amount_at_stake as text), 'currency', currency,
            'stream_id', coalesce(stream_id, (
                select min(streams.stream_id) from int_streams as streams
                where streams.application_id = %(application)s and streams.account_id = int_review_items.account_id
            ))
        ) as item
    from int_review_items
    where application_id = %(application)s
)

insert into decisions (
    application_id, decision_id, subject_id, decision, target_id, author, note, decided_at, facts, item
)
select
    %(application)s,
    cast(moment.id_start || lpad(to_hex(parts.position), 8, '0') as uuid),
    parts.subject_id,
    parts.decision,
    parts.target_id,
    %(author)s,
    %(note)s,
    moment.decided_at,
    items.facts,
    items.item
from moment
cross join unnest(cast(%(ids)s as uuid[]), cast(%(verdicts)s as text[]), cast(%(targets)s as uuid[]))
    with ordinality as parts (subject_id, decision, target_id, position)
left join items on parts.subject_id = items.item_id
returning decision_id
