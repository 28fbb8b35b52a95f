-- Counts the copies whose group has no row that is kept, as after a cycle of merges.
select coalesce(sum(row_count), 0) as row_count
from (
    select count(*) as row_count
    from transactions
    where application_id = %(application)s
    group by coalesce(duplicate_of, transaction_id)
    having bool_and(is_duplicate)
) as stranded
