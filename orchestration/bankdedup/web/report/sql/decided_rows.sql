select
    transaction_id,
    cast(account_id as text) as account_id,
    posted_date,
    amount,
    currency,
    description
from int_rows_matched
where application_id = %(application)s and transaction_id in (select unnest(cast(%(ids)s as uuid[])))
