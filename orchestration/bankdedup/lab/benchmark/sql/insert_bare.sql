insert into bare_rows
select
    *,
    cast(md5(concat_ws(chr(31), external_id, booking_date, amount, currency, description)) as uuid) as fingerprint
from bare_incoming
order by application_key, fingerprint
on conflict do nothing
