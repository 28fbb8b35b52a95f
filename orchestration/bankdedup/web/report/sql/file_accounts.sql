-- One row per file and account: its period and its posted money, as that file alone has them.
with money as materialized (
    select
        claim_id,
        count(*) as row_count,
        sum(greatest(amount, 0)) as positive,
        sum(greatest(-amount, 0)) as negative
    from int_claim_rows
    where application_id = %(application)s and status = 'posted'
    group by claim_id
),

summed as (
    select
        claims.delivery_id,
        streams.account_id,
        min(claims.first_date) as first_date,
        max(claims.last_date) as last_date,
        coalesce(sum(money.row_count), 0) as row_count,
        coalesce(sum(case streams.amount_sign when 1 then money.positive else money.negative end), 0) as inflow,
        coalesce(sum(case streams.amount_sign when 1 then money.negative else money.positive end), 0) as outflow
    from int_claims as claims
    inner join int_streams as streams using (application_id, stream_id)
    left join money using (claim_id)
    where application_id = %(application)s and claims.delivery_id = any(%(ids)s)
    group by claims.delivery_id, streams.account_id
)

select
    summed.*,
    accounts.account_label,
    accounts.currency
from summed
inner join accounts using (account_id)
where accounts.application_id = %(application)s
order by accounts.account_label
