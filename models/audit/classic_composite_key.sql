-- One row per posted row, and whether the plain composite key keeps it: of the rows that share an account, a date,
-- a description, an amount and a direction, the one from the preferred source.
select
    application_id,
    account_id,
    transaction_id,
    duplicate_of,
    posted_date,
    amount,
    currency,
    row_number() over same_key = 1 as is_kept,
    -- A real repeat, which the key cannot tell from a copy.
    duplicate_of is null and count(*) filter (where duplicate_of is null) over same_key > 1 as is_collision
from {{ ref('bankdedup', 'posted_rows_ranked') }}
window same_key as (
    partition by application_id, posted_date, amount, account_id, currency, description  -- The sign is the direction.
    order by priority, transaction_id
)
