-- What a search looks through.
select
    transaction_id,
    posted_date,
    concat_ws(
        ' ', description, round(amount, greatest(scale(amount), 2)), currency, source,
        to_char(posted_date, 'FMMonth YYYY YYYY-MM')
    ) as text
from int_rows_matched
where application_id = %(application)s
