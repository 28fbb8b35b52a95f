-- One row per version, with money in positive.
-- GoCardless signs its amounts, and lists booked and pending rows apart.
select
    {{ carried_columns() }},
    amount,
    {{ signed('balance', 'balance_direction') }} as balance,
    case status when 'pending' then 'pending' else 'posted' end as status,
    cast(null as bigint) as id_sequence
from {{ source('gocardless', 'gocardless_rows') }}
