-- One row per account, with each source's name for it.
with accounts as (
    select
        application_id,
        account_id,
        {{ newest('institution', 'last_as_of desc, stream_id asc') }} as institution,
        {{ newest('coalesce(given_name, account_name)', 'last_as_of desc, stream_id asc') }} as account_name,
        {{ newest('last_digits', 'last_as_of desc, stream_id asc') }} as last_digits,
        min(account_type) as account_type,
        min(currency) as currency,
        array_agg(distinct source order by source) as sources,
        array_agg(
            concat_ws(' ', source || ':', account_name, '****' || last_digits, '(' || stream_id || ')')
            order by stream_id
        ) as source_names,
        min(first_date) as first_date,
        max(last_date) as last_date
    from {{ ref('bankdedup', 'streams') }}
    group by application_id, account_id
)

select
    application_id,
    account_id,
    institution,
    account_name,
    last_digits,
    account_type,
    currency,
    sources,
    source_names,
    first_date,
    last_date,
    words.label || case
        when count(*) over alike > 1 then ' (' || row_number() over (alike order by first_date, account_id) || ')'
        else ''
    end as account_label
from accounts
cross join lateral (
    select concat_ws(
        ' ', coalesce(account_name, initcap(replace(account_type, '_', ' ')), 'Account'), '****' || last_digits
    ) as label
) as words
window alike as (partition by application_id, lower(words.label))
