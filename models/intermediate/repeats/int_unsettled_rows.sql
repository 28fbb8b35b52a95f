{{ config(materialized='per_application') }}

-- One row per row that is or was pending, and per row that names one that it replaces.
select
    application_id,
    stream_id,
    transaction_id,
    external_id,
    replaces_id,
    status,
    stated_status,
    posted_date,
    amount,
    currency,
    description,
    first_seen_at
from {{ ref('bankdedup', 'int_stream_rows') }}
where stated_status = 'pending' or replaces_id is not null
