-- The ledger in one spelling and one order, so that two copies of it can be compared byte for byte.
select
    account_id,
    transaction_id,
    source,
    external_id,
    posted_date,
    round(amount, greatest(min_scale(amount), 2)) as amount,
    currency,
    description,
    needs_review,
    delivery_id,
    line_number
from ledger
where application_id = {application}
order by account_id, posted_date, transaction_id
