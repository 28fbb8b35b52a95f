-- One row per stream, with what a page needs to name it.
with files as (
    select
        claims.stream_id,
        count(distinct delivery_id) as file_count,
        min(log.file_name) as file_name
    from int_claims as claims
    inner join delivery_log as log using (application_id, delivery_id)
    where application_id = %(application)s
    group by claims.stream_id
)

select
    stream_id,
    cast(account_id as text) as account_id,
    accounts.account_label,
    streams.source,
    nullif(right(streams.account_digits, 4), accounts.last_digits) as other_digits,
    coalesce(files.file_count, 0) as file_count,
    case when files.file_count = 1 and not streams.is_feed then files.file_name end as only_file_name,
    lower(streams.listed_days) as first_date,
    upper(streams.listed_days) - 1 as last_date,
    streams.gross_amount,
    streams.currency,
    streams.amount_sign = -1 as is_sign_flipped,
    streams.is_excluded
from int_streams as streams
inner join accounts using (application_id, account_id)
left join files using (stream_id)
where application_id = %(application)s
order by
    accounts.account_type, accounts.last_digits, accounts.first_date, account_id, streams.source, first_date, stream_id
