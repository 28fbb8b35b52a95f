-- Deletes the versions that have no other sighting.
delete from source_rows as known
using json_to_recordset(cast(%(versions)s as json)) as gone (fingerprint uuid, format text)
where known.application_id = %(application)s and known.fingerprint = gone.fingerprint and known.format = gone.format
