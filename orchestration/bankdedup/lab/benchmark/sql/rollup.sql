select
    application_id,
    currency,
    date_trunc('month', cast(posted_date as timestamp)) as month,
    sum(amount) filter (where amount > 0) as inflow,
    sum(amount) filter (where amount < 0) as outflow
from {view}
where status = 'posted' and not is_duplicate
group by application_id, currency, month
