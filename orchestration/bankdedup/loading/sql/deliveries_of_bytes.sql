-- The stored deliveries that have any of these contents, oldest first.
select
    log.delivery_id,
    log.sha256,
    log.file_name,
    log.format,
    log.hints,
    log.loaded_at,
    coalesce(sum(claims.row_count), 0) = 0 and count(claims.closing_balance) = 0 as is_empty,
    max(claims.as_of) filter (where claims.kind = 'sync') as synced_at
from delivery_log as log
left join delivery_accounts as claims
    on log.application_id = claims.application_id and log.delivery_id = claims.delivery_id
where log.application_id = %(application)s and log.sha256 = any(%(digests)s)
group by log.application_id, log.delivery_id
order by log.loaded_at, log.delivery_id
