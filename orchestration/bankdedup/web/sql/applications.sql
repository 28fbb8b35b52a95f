-- Every application, with what the list sorts by. Amounts are added as they stand, only to rank them.
select
    application_id as name,
    applications.changed_at,
    coalesce(queue.item_count, 0) as item_count,
    coalesce(queue.amount_at_stake, 0) as amount_at_stake
from applications
left join (
    select
        application_id,
        count(*) as item_count,
        sum(amount_at_stake) as amount_at_stake
    from review_queue
    group by application_id
) as queue using (application_id)
