-- One row per ledger row, with its category, its counterparty, and the rule or decision that gave the category.
select
    application_id,
    ledger.account_id,
    payment_id,
    ledger.transaction_id,
    ledger.posted_date,
    ledger.amount,
    ledger.currency,
    ledger.description,
    categories.counterparty,
    categories.category,
    categories.reason,
    categories.decision_id,
    case when categories.is_in_revenue then ledger.amount else 0 end as adjusted_inflow,
    categories.fee_kind,
    categories.paired_payment_id,
    categories.series_id
from {{ ref('bankdedup', 'ledger') }} as ledger
left join {{ ref('bankdedup', 'int_payments_categorised') }} as categories using (application_id, payment_id)
