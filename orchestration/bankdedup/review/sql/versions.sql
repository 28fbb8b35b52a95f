-- Every version of the given rows as its source wrote it, the current one first, with where it was last seen.
-- A source's notice that it has removed a row counts as a version of that row.
with written as (
    select
        fingerprint, booking_date, purchase_date, value_date, amount, direction, currency, description, status,
        balance, balance_direction, confidence, replaces_id
    from source_rows
    where application_id = %(application)s
    union all
    select
        fingerprint, booking_date, purchase_date, value_date, amount, direction, currency, description, status,
        balance, balance_direction, confidence, replaces_id
    from stg_own__rows
    where application_id = %(application)s
)

select
    coalesce(statuses.transaction_id, versions.row_key) as transaction_id,
    coalesce(versions.action, '') != 'remove' and statuses.is_superseded is not true as is_current,
    versions.delivery_id,
    files.file_name,
    versions.line_number,
    versions.first_seen_at,
    versions.last_seen_at,
    1 + coalesce(cardinality(versions.earlier_claim_ids), 0) as times_seen,
    versions.external_id,
    versions.action,
    written.*
from int_stream_versions as versions
inner join written on versions.stored_fingerprint = written.fingerprint
left join int_version_statuses as statuses
    on statuses.application_id = %(application)s and versions.fingerprint = statuses.fingerprint
left join deliveries as files on files.application_id = %(application)s and versions.delivery_id = files.delivery_id
where versions.application_id = %(application)s and coalesce(statuses.transaction_id, versions.row_key) = any(%(ids)s)
order by is_current desc, versions.last_seen_at desc, versions.fingerprint asc
