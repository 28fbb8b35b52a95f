-- Each original row's key, and the key that its copy was given.
create temporary table row_keys on commit drop as
select distinct
    originals.row_key as old_key,
    copies.row_key as new_key
from source_rows as originals
inner join source_rows as copies
    on originals.application_id || %(suffix)s = copies.application_id and originals.fingerprint = copies.fingerprint
where originals.application_id = any(%(originals)s) and copies.application_id = any(%(copies)s)
