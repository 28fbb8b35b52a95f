-- The cash-flow entry that a posted row, or any posted copy of it, stands for.
select
    entries.category,
    case when entries.amount > 0 then 'in' else 'out' end as direction
from transactions
inner join cashflow_entries as entries using (application_id, payment_id)
where
    application_id = %(application)s and transactions.transaction_id = %(transaction_id)s
    and transactions.status = 'posted'
