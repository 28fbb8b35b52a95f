-- An application's rows by what became of them, and its open review items by kind.
select
    case when is_duplicate then 'flagged' when status = 'posted' then 'kept' else status end as outcome,
    match_reason as reason,
    count(*) as "count"
from transactions
where application_id = %(application)s
group by outcome, reason
union all
select
    'review' as outcome,
    kind as reason,
    count(*) as "count"
from review_queue
where application_id = %(application)s
group by kind
