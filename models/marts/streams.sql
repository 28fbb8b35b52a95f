-- One row per stream: one source's link to one account. Only the last four digits of a number are shown.
select
    application_id,
    account_id,
    stream_id,
    source,
    institution,
    account_name,
    right(account_digits, 4) as last_digits,
    account_type,
    currency,
    coalesce(counted.row_count, 0) as row_count,
    amount_sign = -1 as is_sign_flipped,
    is_excluded,
    lower(listed_days) as first_date,
    upper(listed_days) - 1 as last_date,
    covered_days,
    proven_days,
    outage_days,
    last_as_of,
    given_name
from {{ ref('bankdedup', 'int_streams') }}
left join (
    select
        application_id,
        stream_id,
        count(*) as row_count
    from {{ ref('bankdedup', 'int_rows_matched') }}
    group by application_id, stream_id
) as counted using (application_id, stream_id)
