insert into account_rules (application_id, stream_id, other_stream_id, rule, author, note)
values (%(application)s, %(stream_id)s, %(other_stream_id)s, %(rule)s, %(author)s, %(note)s)
on conflict (application_id, stream_id, other_stream_id) do update set
    rule = excluded.rule,
    author = excluded.author,
    note = excluded.note,
    decided_at = excluded.decided_at
