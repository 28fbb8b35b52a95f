-- One row per version, with money in positive.
-- The reader says which columns count money out. Manual entries have this shape too.
select
    {{ carried_columns() }},
    {{ by_column('amount', 'direction') }} as amount,
    {{ by_column('balance', 'balance_direction') }} as balance,
    coalesce(status, 'posted') as status,
    cast(null as bigint) as id_sequence
from {{ source('csv', 'csv_rows') }}
