insert into account_rules (application_id, stream_id, other_stream_id, rule, author)
values (%(application)s, %(stream_id)s, %(other_stream_id)s, %(rule)s, %(author)s)
on conflict (application_id, stream_id, other_stream_id) do update set
    rule = excluded.rule,
    author = excluded.author,
    decided_at = excluded.decided_at
