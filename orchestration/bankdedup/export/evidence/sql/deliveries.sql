-- The deliveries whose originals are stored, in the order of loading.
select
    delivery_id,
    log.file_name,
    log.hints,
    log.loaded_at,
    max(claims.as_of) filter (where claims.kind = 'sync') as synced_at
from delivery_log as log
left join delivery_accounts as claims using (application_id, delivery_id)
where application_id = %(application)s and exists (
    select from delivery_files as files
    where files.application_id = log.application_id and files.delivery_id = log.delivery_id
)
group by application_id, delivery_id
order by log.loaded_at, synced_at, delivery_id
