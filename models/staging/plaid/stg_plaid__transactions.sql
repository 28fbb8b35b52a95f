-- One row per version, with money in positive.
-- Plaid counts money out as positive, on every type of account.
select
    {{ carried_columns() }},
    -amount as amount,
    {{ owed_as_negative('balance') }} as balance,
    coalesce(status, 'posted') as status,
    cast(null as bigint) as id_sequence
from {{ with_own_rows(source('plaid', 'plaid_rows'), 'plaid') }}
