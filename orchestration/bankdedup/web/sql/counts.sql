select
    count(*) filter (where status = 'posted' and not is_duplicate) as kept,
    count(*) filter (where is_duplicate) as flagged,
    (select count(*) from accounts where application_id = %(application)s) as accounts,
    (select count(*) from review_queue where application_id = %(application)s) as items
from transactions
where application_id = %(application)s
