select
    payment_id,
    posted_date,
    amount,
    description
from ledger
where
    application_id = %(application)s and account_id = %(account_id)s and currency = %(currency)s
    and (cast(%(ids)s as uuid[]) is null or transaction_id in (select unnest(cast(%(ids)s as uuid[]))))
order by posted_date, payment_id
