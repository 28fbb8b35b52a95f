-- One row per transaction that moved money. Totals are taken from here.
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
    needs_review,
    delivery_id,
    line_number,
    payment_id
from {{ ref('bankdedup', 'transactions') }}
where status = 'posted' and not is_duplicate
