-- One row per application: whether the public views show it as the rules and the delivered rows now stand.
select
    application_id,
    not is_stale and fault is null as is_fresh,
    changed_at,
    stored_at,
    fault
from {{ ref('bankdedup', 'int_refresh') }}
