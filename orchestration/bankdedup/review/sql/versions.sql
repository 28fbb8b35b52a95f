-- Every version of the given rows as its source wrote it, the current one first, with where it was last seen.
-- A source's notice that it has removed a row counts as a version of that row.
select
    coalesce(fates.transaction_id, versions.row_key) as transaction_id,
    coalesce(versions.action, '') != 'remove' and fates.is_superseded is not true as is_current,
    versions.delivery_id,
    files.file_name,
    versions.line_number,
    versions.first_seen_at,
    versions.last_seen_at,
    1 + coalesce(cardinality(versions.earlier_claim_ids), 0) as times_seen,
    versions.external_id,
    versions.booking_date,
    versions.purchase_date,
    versions.value_date,
    versions.amount,
    versions.direction,
    versions.currency,
    versions.description,
    versions.status,
    versions.action,
    versions.balance,
    versions.balance_direction,
    versions.confidence,
    versions.replaces_id
from source_rows as versions
left join int_version_fates as fates
    on fates.application_id = %(application)s and versions.fingerprint = fates.fingerprint
left join deliveries as files on files.application_id = %(application)s and versions.delivery_id = files.delivery_id
where versions.application_id = %(application)s and coalesce(fates.transaction_id, versions.row_key) = any(%(ids)s)
order by is_current desc, versions.last_seen_at desc, versions.fingerprint asc
