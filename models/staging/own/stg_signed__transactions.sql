-- One row per row of the user's own tables and staging models in which money in is positive already.
select
    {{ carried_columns() }},
    {{ signed('amount', 'direction') }} as amount,
    balance,
    case when status in ('pending', 'removed') then status else 'posted' end as status,
    id_sequence
from {{ ref('bankdedup', 'stg_own__rows') }}
where format = 'signed'
