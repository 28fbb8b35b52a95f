-- Every row of money in is revenue or has a column of its own, so nothing is taken out unseen.
select *
from {{ ref('bankdedup', 'cashflow_account_monthly') }}
where
    inflow != adjusted_inflow + transfers_in + reversals_in + financing_in + card_credits_in + returned_deposits_in
    + disputed_in + other_in
