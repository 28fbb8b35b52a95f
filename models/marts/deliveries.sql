-- One row per file or response that was loaded.
with claims as (
    select
        application_id,
        delivery_id,
        max(as_of) as as_of,
        min(first_date) as period_start,
        max(last_date) as period_end,
        count(distinct stream_id) as stream_count,
        sum(row_count) as row_count,
        -- Every claim of a file says the same of these.
        max(note) as note,
        max(pdf_producer) as pdf_producer,
        max(pdf_created_at) as pdf_created_at,
        max(pdf_modified_at) as pdf_modified_at
    from {{ ref('bankdedup', 'int_claims') }}
    group by application_id, delivery_id
)

select
    files.application_id,
    files.delivery_id,
    -- Banks often name a download after the account's number.
    regexp_replace(files.file_name, '[0-9]{5,}([0-9]{4})', '****\1', 'g') as file_name,
    files.source,
    files.format,
    claims.as_of,
    claims.period_start,
    claims.period_end,
    coalesce(claims.stream_count, 0) as stream_count,
    coalesce(claims.row_count, 0) as row_count,
    files.size_bytes,
    files.sha256,
    files.loaded_at,
    claims.note,
    claims.pdf_producer,
    claims.pdf_created_at,
    claims.pdf_modified_at
from {{ ref('bankdedup', 'stg_deliveries__files') }} as files
left join claims on files.application_id = claims.application_id and files.delivery_id = claims.delivery_id
