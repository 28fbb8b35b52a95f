-- One row per version and claim that listed it. The claim is null for a plain insert that named none.
select
    application_id,
    stream_id as label,
    fingerprint,
    row_key,
    source,
    account_type,
    external_id,
    status,
    posted_date,
    purchase_date,
    coalesce(listed_date, posted_date) as listed_date,
    amount,
    currency,
    description,
    balance,
    first_seen_at,
    claim_id as newest_claim_id,
    unnest(claim_id || earlier_claim_ids) as claim_id,
    unnest(line_number || earlier_line_numbers) as line_number
from {{ ref('bankdedup', 'int_versions_unioned') }}
where action is distinct from 'remove'
