-- One page of the list. Only the applications on it are looked at, and none of their rows.
select
    page.application_id,
    page.changed_at,
    (select count(*) from delivery_log where delivery_log.application_id = page.application_id) as file_count,
    described.*,
    queue.*
from applications as page
cross join lateral (
    select
        count(distinct account_id) as account_count,
        min(lower(listed_days)) as first_date,
        max(upper(listed_days)) - 1 as last_date
    from int_streams
    where int_streams.application_id = page.application_id
) as described
cross join lateral (
    select
        coalesce(sum(item_count), 0) as item_count,
        coalesce(array_agg(currency order by amount desc, currency asc), '{}') as currencies,
        coalesce(array_agg(amount order by amount desc, currency asc), '{}') as stakes
    from (
        select
            currency,
            count(*) as item_count,
            coalesce(sum(amount_at_stake), 0) as amount
        from review_queue
        where review_queue.application_id = page.application_id
        group by currency
    ) as by_currency
) as queue
where page.application_id = any(%(names)s)
order by array_position(cast(%(names)s as text[]), page.application_id)
