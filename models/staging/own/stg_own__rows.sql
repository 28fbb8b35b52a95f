-- One row per row of the user's own tables, with every column of a source table. A table holds one version of a row.
select
    *,
    row_key as fingerprint,
    -- When a statement is uploaded again, its rows keep the ids of the first upload, and so their decisions.
    coalesce(stated_first_seen_at, case when format = 'statement' then loaded_at end, 'epoch') as first_seen_at,
    cast(null as date) as value_date,
    cast(null as text) as balance_direction,
    cast(null as bigint) as batch_key,
    cast(null as uuid) as delivery_id,
    cast(null as bigint[]) as earlier_claim_ids,
    cast(null as integer[]) as earlier_line_numbers
from {{ ref('bankdedup', 'base_own__rows') }}
where not is_heading
