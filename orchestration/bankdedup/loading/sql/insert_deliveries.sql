-- Returns the deliveries that are new. Another loader may have stored one since it was looked for.
insert into delivery_log (application_id, delivery_id, file_name, format, source, hints, sha256, size_bytes)
select
    %(application)s,
    delivery_id,
    file_name,
    format,
    coalesce(hints ->> 'source', format),
    hints,
    sha256,
    size_bytes
from jsonb_to_recordset(cast(%(deliveries)s as jsonb)) as described (
    delivery_id uuid, file_name text, format text, hints jsonb, sha256 text, size_bytes bigint
)
on conflict do nothing
returning delivery_id
