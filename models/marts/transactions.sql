-- One row per row of every source, live. Copies are flagged, never dropped, so that every merge can be audited.
select
    application_id,
    account_id,
    transaction_id,
    source,
    external_id,
    posted_date,
    amount,
    currency,
    description,
    status,
    is_duplicate,
    duplicate_of,
    match_reason,
    review_reason is not null as needs_review,
    review_reason,
    removal_reason,
    purchase_date,
    confidence,
    stream_id,
    delivery_id,
    line_number
from {{ ref('bankdedup', 'int_rows_flagged') }}
