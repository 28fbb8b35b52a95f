-- One row per version, with money in positive.
-- MX gives a size and a type, CREDIT or DEBIT.
select
    {{ carried_columns() }},
    {{ signed('amount', 'direction') }} as amount,
    {{ owed_as_negative('balance') }} as balance,
    case status when 'PENDING' then 'pending' else 'posted' end as status,
    cast(null as bigint) as id_sequence
from {{ source('mx', 'mx_rows') }}
