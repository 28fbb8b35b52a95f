-- One application's rows, each with the file that it was last seen in.
select
    transactions.*,
    deliveries.file_name,
    transactions.status = 'posted' and not transactions.is_duplicate as is_kept
from transactions
inner join delivery_log as deliveries
    on deliveries.application_id = %(application)s and transactions.delivery_id = deliveries.delivery_id
where transactions.application_id = %(application)s
