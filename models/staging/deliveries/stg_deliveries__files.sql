-- One row per delivery.
select
    application_id,
    delivery_id,
    file_name,
    format,
    source,
    sha256,
    size_bytes,
    loaded_at
from {{ source('bankdedup', 'delivery_log') }}
