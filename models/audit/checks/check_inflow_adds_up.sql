-- One row per account and month with money in that is neither revenue nor in a column of its own.
select
    application_id,
    account_id,
    month,
    inflow
from {{ ref('bankdedup', 'cashflow_account_monthly') }}
where
    inflow != adjusted_inflow + transfers_in + reversals_in + financing_in + card_credits_in + returned_deposits_in
    + disputed_in + other_in
