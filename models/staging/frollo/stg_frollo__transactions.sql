-- One row per version, with money in positive.
-- A Frollo export has no status column: a row with no posted date is pending. Its ids count upwards.
select
    {{ carried_columns() }},
    {{ signed('amount', 'direction') }} as amount,
    balance,
    case when booking_date is null then 'pending' else 'posted' end as status,
    case when external_id ~ '^[0-9]{1,18}$' then cast(external_id as bigint) end as id_sequence
from {{ source('frollo', 'frollo_rows') }}
