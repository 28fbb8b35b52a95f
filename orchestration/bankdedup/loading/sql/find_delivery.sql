-- The deliveries that a person may mean: by id, by file name, or by that name as the `deliveries` view masks it.
select
    delivery_id,
    file_name,
    loaded_at
from deliveries
where
    application_id = %(application)s
    and (
        %(name)s in (cast(delivery_id as text), file_name)
        or delivery_id in (
            select log.delivery_id from delivery_log as log
            where log.application_id = %(application)s and log.file_name = %(name)s
        )
    )
order by loaded_at
