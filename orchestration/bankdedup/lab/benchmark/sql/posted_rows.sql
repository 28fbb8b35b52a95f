-- What a peer is given when it is timed.
select
    transaction_id,
    application_id || account_id as account,
    stream_id,
    posted_date,
    amount,
    description
from transactions
where status = 'posted'
