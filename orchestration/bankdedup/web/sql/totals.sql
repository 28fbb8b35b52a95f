select
    currency,
    coalesce(sum(inflow), 0) as inflow,
    coalesce(sum(outflow), 0) as outflow,
    coalesce(sum(adjusted_inflow), 0) as adjusted_inflow,
    coalesce(sum(financing_in), 0) as financing_in,
    coalesce(sum(debt_payments_out), 0) as debt_payments_out
from cashflow_account_monthly
where application_id = %(application)s
group by currency
