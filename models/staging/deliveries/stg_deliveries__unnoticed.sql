-- One row per row or claim that a plain insert has added since the last build.
select
    application_id,
    row_key,
    last_seen_at,
    action
from {{ source('bankdedup', 'source_rows') }}
where not is_noticed
union all
select
    application_id,
    null as row_key,
    as_of as last_seen_at,
    null as action
from {{ source('bankdedup', 'delivery_accounts') }}
where not is_noticed
