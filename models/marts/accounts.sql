-- One row per account, with each source's name for it.
select
    application_id,
    account_id,
    {% for column in ['institution', 'account_name', 'last_digits'] -%}
    (array_agg({{ column }} order by last_as_of desc, stream_id asc) filter (where {{ column }} is not null))[1]
        as {{ column }},
    {% endfor -%}
    min(account_type) as account_type,
    min(currency) as currency,
    array_agg(distinct source order by source) as sources,
    array_agg(
        concat_ws(' ', source || ':', account_name, '****' || last_digits, '(' || stream_id || ')') order by stream_id
    ) as source_names,
    min(first_date) as first_date,
    max(last_date) as last_date
from {{ ref('bankdedup', 'streams') }}
group by application_id, account_id
