-- One row per version, with money in positive.
-- An MT940 amount is unsigned; its mark gives the direction.
select
    {{ carried_columns() }},
    {{ signed('amount', 'direction') }} as amount,
    balance,
    coalesce(status, 'posted') as status,
    cast(null as bigint) as id_sequence
from {{ source('mt940', 'mt940_rows') }}
