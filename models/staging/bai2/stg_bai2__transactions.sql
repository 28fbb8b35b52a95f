-- One row per version, with money in positive.
-- A BAI2 amount is unsigned; its type code gives the direction.
select
    {{ carried_columns() }},
    {{ signed('amount', 'direction') }} as amount,
    balance,
    cast('posted' as text) as status,
    cast(null as bigint) as id_sequence
from {{ source('bai2', 'bai2_rows') }}
