select
    count(*) as "rows",
    count(*) filter (where status = 'posted' and not is_duplicate) as kept,
    count(*) filter (where is_duplicate) as flagged
from transactions
where application_id = %(application)s
