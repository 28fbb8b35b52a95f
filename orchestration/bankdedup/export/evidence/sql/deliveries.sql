-- The deliveries whose originals are stored, in the order of loading.
with synced as (
    select
        delivery_id,
        max(as_of) as synced_at
    from delivery_accounts
    where application_id = %(application)s and kind = 'sync'
    group by delivery_id
)

select
    deliveries.delivery_id,
    deliveries.file_name,
    deliveries.hints,
    deliveries.loaded_at,
    synced.synced_at
from delivery_log as deliveries
left join synced on deliveries.delivery_id = synced.delivery_id
where deliveries.application_id = %(application)s and exists (
    select from delivery_files as files
    where files.application_id = deliveries.application_id and files.delivery_id = deliveries.delivery_id
)
order by deliveries.loaded_at, synced.synced_at, deliveries.delivery_id
