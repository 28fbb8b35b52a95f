-- Every row that shares a group with one of the given rows, the kept row first, with the decision that stands on it.
-- Unless the view is finished first, the sort below carries its map of pointers with every row, which is quadratic.
with flagged as materialized (
    select * from int_rows_flagged where application_id = %(application)s
),

grouped as (
    select
        *,
        coalesce(duplicate_of, transaction_id) as kept_id,
        bool_or(transaction_id = any(%(ids)s)) over (partition by coalesce(duplicate_of, transaction_id)) as is_wanted
    from flagged
)

select
    grouped.*,
    decisions.decision
from grouped
left join stg_people__decisions as decisions
    on decisions.application_id = %(application)s and grouped.transaction_id = decisions.subject_id
where grouped.is_wanted
order by grouped.kept_id, grouped.is_duplicate, grouped.priority, grouped.transaction_id
