-- One page of applications. Only those on the page are looked at, so the database's size does not matter.
select
    page.application_id,
    page.changed_at,
    (select count(*) from delivery_log where delivery_log.application_id = page.application_id) as file_count,
    described.*
from applications as page
cross join lateral (
    select
        count(distinct account_id) as account_count,
        string_agg(distinct source, ', ') as sources,
        min(first_date) as first_date,
        max(last_date) as last_date
    from streams
    where streams.application_id = page.application_id
) as described
where page.application_id = any(array(
    select application_id from applications
    where application_id > %(after)s and strpos(lower(application_id collate "default"), lower(%(search)s)) > 0
    order by application_id
    limit %(limit)s
))
order by page.application_id
