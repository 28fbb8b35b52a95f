{{ config(materialized='table') }}

-- One row per borrower and currency.
select
    application_id,
    currency,
    count(*) as row_count,
    sum(amount) filter (where amount > 0) as inflow
from {{ ref('bankdedup', 'ledger') }}
group by application_id, currency
