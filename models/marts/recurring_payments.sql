-- One row per series of payments out of one account to one party.
select
    application_id,
    account_id,
    series_id,
    counterparty,
    amount,
    currency,
    is_fixed,
    frequency,
    first_date,
    last_date,
    payment_count,
    bounced_count,
    monthly_cost,
    debt_reason is not null as is_debt,
    debt_reason,
    is_active,
    funded_date,
    funded_amount
from {{ ref('bankdedup', 'int_payment_series') }}
