-- One row per version, with money in positive.
-- A camt entry's indicator already allows for a reversal. Entries that are for information move no money.
select
    {{ carried_columns() }},
    {{ signed('amount', 'direction') }} as amount,
    balance,
    case
        when coalesce(status, 'BOOK') = 'BOOK' then 'posted'
        when status in ('PDNG', 'FUTR') then 'pending'
        else 'removed'
    end as status,
    cast(null as bigint) as id_sequence
from {{ source('camt', 'camt_rows') }}
