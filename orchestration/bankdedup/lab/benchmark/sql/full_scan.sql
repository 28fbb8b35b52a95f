-- Needs every row's verdict, counterpart and reason, so that the planner can leave no part of the matching out.
select
    count(*) filter (where is_duplicate) as flagged,
    count(duplicate_of) as counterparts,
    count(match_reason) as reasons,
    sum(amount) filter (where status = 'posted' and not is_duplicate) as net
from {view}
