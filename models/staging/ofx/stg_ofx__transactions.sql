-- One row per version, with money in positive.
-- OFX counts money in as positive, on cards too.
select
    {{ carried_columns() }},
    amount,
    balance,
    coalesce(status, 'posted') as status,
    cast(null as bigint) as id_sequence
from {{ source('ofx', 'ofx_rows') }}
