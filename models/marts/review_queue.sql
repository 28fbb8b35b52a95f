-- One row per thing that a person should decide.
select
    application_id,
    item_id,
    kind,
    account_id,
    amount_at_stake,
    currency,
    first_date,
    last_date,
    detail,
    transaction_ids,
    stream_id,
    delivery_id
from {{ ref('bankdedup', 'int_review_items') }}
