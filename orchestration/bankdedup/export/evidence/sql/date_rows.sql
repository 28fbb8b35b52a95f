-- Gives each version the time at which its first delivery was loaded, so that payments keep their ids.
with first_loads as (
    select
        versions.fingerprint,
        min(log.loaded_at) as loaded_at
    from int_claim_rows as versions
    inner join delivery_accounts as claims using (application_id, claim_id)
    inner join delivery_log as log using (application_id, delivery_id)
    where application_id = %(application)s
    group by versions.fingerprint
)

update source_rows as known set loaded_at = first_loads.loaded_at
from first_loads
where known.application_id = %(application)s and known.fingerprint = first_loads.fingerprint
