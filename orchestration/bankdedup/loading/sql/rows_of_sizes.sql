-- The days on which the application's other files, stored or in this batch, have amounts of some sizes.
select
    coalesce(booking_date, purchase_date, value_date) as day,
    abs(amount) as size
from source_rows
where application_id = %(application)s and abs(amount) = any(%(sizes)s)
union
select
    coalesce(booking_date, purchase_date, value_date) as day,
    abs(amount) as size
from incoming_rows
where abs(amount) = any(%(sizes)s)
