-- One row per version, with money in positive.
-- Without a direction, a card or loan statement prints charges as positive, and its balances are amounts owed.
select
    {{ carried_columns() }},
    {{ signed('amount', 'direction', owed_as_negative('amount')) }} as amount,
    {{ signed('balance', 'balance_direction', owed_as_negative('balance')) }} as balance,
    cast('posted' as text) as status,
    cast(null as bigint) as id_sequence
from {{ with_own_rows(source('statement', 'statement_rows'), 'statement') }}
