-- The rows that have, or once had, a provider's id.
select distinct coalesce(statuses.transaction_id, versions.row_key) as transaction_id
from int_stream_versions as versions
left join int_version_statuses as statuses using (application_id, fingerprint)
where
    application_id = %(application)s
    and versions.external_id = %(external_id)s
    and versions.action is distinct from 'remove'
order by transaction_id
