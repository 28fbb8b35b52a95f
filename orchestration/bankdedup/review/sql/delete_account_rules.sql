-- Deletes the rules between two sets of streams, or with no second set every rule about the first.
delete from account_rules
where
    application_id = %(application)s
    and array[cast(stream_id as text), other_stream_id] && cast(%(ids)s as text[])
    and coalesce(array[cast(stream_id as text), other_stream_id] && cast(%(others)s as text[]), true)
    and (other_stream_id != '' or cast(%(others)s as text[]) is null)
