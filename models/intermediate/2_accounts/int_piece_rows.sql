{{ config(materialized='per_application', meta={'is_scratch': true, 'key': ['piece_id', 'fingerprint']}) }}

-- One row per piece and version that it lists. A piece is what finds its account as a whole: all that a source has
-- delivered under one full number or provider's id, or else one snapshot.
with piece_rows as (
    select
        claim_rows.*,
        coalesce(claim_rows.claim_id = claim_rows.newest_claim_id, claim_rows.newest_claim_id is null)
            as is_newest_listing,
        coalesce(claims.piece_id, claim_rows.label) as piece_id
    from {{ ref('bankdedup', 'int_claim_rows') }} as claim_rows
    left join {{ ref('bankdedup', 'int_claims_dated') }} as claims
        on claim_rows.application_id = claims.application_id and claim_rows.claim_id = claims.claim_id
    where
        coalesce(claim_rows.claim_id = claim_rows.newest_claim_id, claim_rows.newest_claim_id is null)
        or claims.piece_id != claims.label
)

select
    application_id,
    piece_id,
    fingerprint,
    case when piece_id != label then claim_id end as snapshot_claim_id,
    case when claim_id is null then source end as source,
    case when claim_id is null then account_type end as account_type,
    is_newest_listing,
    status = 'posted' as is_posted,
    posted_date,
    listed_date,
    coalesce(purchase_date = posted_date, false) as is_dated_by_purchase,
    first_seen_at,
    amount,
    currency,
    balance,
    external_id,
    description,
    upper(left(description, 12)) as text_start,
    -- With no row of its size nearby, it has one possible counterpart in another piece.
    status = 'posted'
    and (posted_date - lag(posted_date) over same_size <= {{ var('max_shift_days') }}) is not true
    and (lead(posted_date) over same_size - posted_date <= {{ var('max_shift_days') }}) is not true as is_lone
from piece_rows
window same_size as (partition by application_id, abs(amount), piece_id, status = 'posted' order by posted_date)
