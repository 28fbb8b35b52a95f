-- One row per version, with money in positive.
-- Only a booked row has moved money. Held and scheduled ones may still, and the rest never will.
select
    {{ carried_columns() }},
    {{ signed('amount', 'direction') }} as amount,
    {{ signed('balance', 'balance_direction') }} as balance,
    case
        when coalesce(status, 'BOOK') = 'BOOK' then 'posted'
        when status in ('PDNG', 'HOLD', 'SCHD', 'OTHR') then 'pending'
        else 'removed'
    end as status,
    cast(null as bigint) as id_sequence
from {{ source('enable_banking', 'enable_banking_rows') }}
