select
    counterparty,
    array_agg(distinct case when amount > 0 then 'in' else 'out' end) as directions
from cashflow_entries
where application_id = %(application)s and counterparty is not null
group by counterparty
