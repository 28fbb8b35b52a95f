-- One row per row of every source. Copies are flagged, never dropped, so that every merge can be audited.
-- Matching has said which rows are one payment. This window says which of them stands for it.
select
    matched.application_id,
    matched.account_id,
    matched.transaction_id,
    matched.source,
    matched.external_id,
    matched.posted_date,
    matched.amount,
    matched.currency,
    matched.description,
    matched.status,
    row_number() over choice > 1 as is_duplicate,
    nullif(first_value(matched.transaction_id) over choice, matched.transaction_id) as duplicate_of,
    case
        when row_number() over choice = 1 then null
        when matched.copy_reason is not null then matched.copy_reason
        when matched.posted_date != first_value(matched.posted_date) over choice then matched.pairing_reason
        when upper(matched.description) = upper(first_value(matched.description) over choice) then 'exact'
        else 'same_day'
    end as match_reason,
    matched.review_reason is not null as needs_review,
    matched.review_reason,
    matched.removal_reason,
    matched.purchase_date,
    matched.confidence,
    matched.stream_id,
    matched.delivery_id,
    matched.line_number,
    matched.payment_id
from {{ ref('bankdedup', 'int_rows_matched') }} as matched
left join {{ ref('bankdedup', 'stg_policy__source_priority') }} as priorities
    on lower(matched.source) = priorities.source and coalesce(matched.account_type, '') = priorities.account_type
window choice as (
    partition by matched.application_id, matched.payment_id
    order by
        matched.is_chosen desc,  -- A person said to keep it.
        matched.is_copy asc,  -- It is pending, misread or repeated, whatever its source.
        matched.is_suspect asc,  -- Its statement does not add up.
        priorities.priority asc,
        matched.freshness_rank asc,
        matched.transaction_id asc
    rows unbounded preceding
)
