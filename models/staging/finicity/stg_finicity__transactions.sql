-- One row per version, with money in positive.
-- Finicity counts money in as positive, except on cards and loans. A shadow row has left the bank's feed.
select
    {{ carried_columns() }},
    {{ owed_as_negative('amount') }} as amount,
    {{ owed_as_negative('balance') }} as balance,
    case status when 'pending' then 'pending' when 'shadow' then 'removed' else 'posted' end as status,
    cast(null as bigint) as id_sequence
from {{ with_own_rows(source('finicity', 'finicity_rows'), 'finicity') }}
