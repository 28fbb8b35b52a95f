-- Ledger rows that a person might take for the same payment as a given row, nearest first.
select
    transaction_id,
    source,
    posted_date,
    amount,
    currency,
    description
from ledger
where
    application_id = %(application)s and account_id = %(account_id)s and transaction_id != %(kept_id)s
    and amount = %(amount)s and abs(posted_date - %(posted_date)s) <= 14
order by abs(posted_date - %(posted_date)s), transaction_id
limit 10
