-- Needs every row's verdict, counterpart and reason, so that the planner can leave no part of the view out.
select array[
    count(*) filter (where is_duplicate),
    count(duplicate_of),
    count(match_reason),
    sum(amount) filter (where status = 'posted' and not is_duplicate)
]
from {view}
