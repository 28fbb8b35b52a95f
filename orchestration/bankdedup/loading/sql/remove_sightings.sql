-- Leaves the versions that other deliveries hold too with those deliveries' sightings.
-- The values arrive ready: taking them out of arrays in this statement crashes a Citus coordinator.
update source_rows as known set
    first_seen_at = remaining.first_seen_at,
    last_seen_at = remaining.last_seen_at,
    claim_id = remaining.claim_id,
    line_number = remaining.line_number,
    delivery_id = remaining.delivery_id,
    earlier_claim_ids = remaining.earlier_claim_ids,
    earlier_line_numbers = remaining.earlier_line_numbers
from json_to_recordset(cast(%(versions)s as json)) as remaining (
    fingerprint uuid, format text, first_seen_at timestamptz, last_seen_at timestamptz,
    claim_id bigint, line_number integer, delivery_id uuid, earlier_claim_ids bigint[], earlier_line_numbers integer[]
)
where
    known.application_id = %(application)s
    and known.fingerprint = remaining.fingerprint
    and known.format = remaining.format
