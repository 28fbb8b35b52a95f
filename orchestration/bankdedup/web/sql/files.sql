-- The latest upload first, since that is where a mistake is looked for.
select
    delivery_id,
    log.file_name,
    log.source,
    log.loaded_at,
    log.sha256 is not null as has_original,
    deliveries.note
from deliveries
inner join delivery_log as log using (application_id, delivery_id)
where application_id = %(application)s
order by date_trunc('minute', log.loaded_at) desc, log.file_name asc, delivery_id asc
