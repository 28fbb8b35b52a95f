-- One row per version, with money in positive.
-- SimpleFIN counts money in as positive on every account.
select
    {{ carried_columns() }},
    amount,
    balance,
    coalesce(status, 'posted') as status,
    cast(null as bigint) as id_sequence
from {{ source('simplefin', 'simplefin_rows') }}
