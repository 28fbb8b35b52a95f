-- The rows that have, or once had, a provider's id.
select distinct coalesce(fates.transaction_id, versions.row_key) as transaction_id
from source_rows as versions
left join int_version_fates as fates
    on fates.application_id = %(application)s and versions.fingerprint = fates.fingerprint
where
    versions.application_id = %(application)s
    and versions.external_id = %(external_id)s
    and versions.action is distinct from 'remove'
order by transaction_id
