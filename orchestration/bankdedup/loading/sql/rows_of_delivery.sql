-- The rows that a delivery lists, in an order that its details do not change. `transactions` shows a row under the
-- newest delivery that lists it, so the others are found by their sightings.
with listed as (
    select
        transaction_id,
        line_number,
        description,
        amount,
        posted_date
    from transactions
    where application_id = %(application)s and delivery_id = %(delivery_id)s
    union all
    select
        versions.row_key as transaction_id,
        versions.line_number,
        versions.description,
        versions.amount,
        versions.posted_date
    from int_claim_rows as versions
    inner join delivery_accounts as claims using (application_id, claim_id)
    where
        application_id = %(application)s
        and claims.delivery_id = %(delivery_id)s
        and claim_id != versions.newest_claim_id
)

select
    line_number,
    array_agg(transaction_id order by description, abs(amount), posted_date, transaction_id) as transaction_ids
from (
    select distinct on (transaction_id) * from listed
    order by transaction_id, line_number
) as once
group by line_number
