-- One row per day of a claim that adds up, with that day's closing balance by the claim's own rows.
-- The ledger is not read: its kept rows may come from a feed that dates them a day or two apart.
with claims as not materialized (
    select * from {{ ref('bankdedup', 'int_claims') }}
    where balance_status = 'proven' and not is_interim and closing_balance is not null
),

entries as (
    select
        claims.application_id,
        claims.claim_id,
        -- A row that is dated outside its delivery's period was posted within it.
        least(greatest(claim_rows.listed_date, claims.first_date), claims.last_date) as day,
        claim_rows.amount,
        claim_rows.balance
    from {{ ref('bankdedup', 'int_claim_rows') }} as claim_rows
    inner join claims on claim_rows.application_id = claims.application_id and claim_rows.claim_id = claims.claim_id
    where claim_rows.status = 'posted'
    union all
    select
        application_id,
        claim_id,
        {{ each_day(days_between('first_date', 'last_date')) }} as day,
        0 as amount,
        null as balance
    from claims
),

days as (
    select
        application_id,
        claim_id,
        day,
        sum(sum(amount)) over (partition by application_id, claim_id order by day) as total_so_far,
        array_agg(balance) filter (where balance is not null) as running_balances
    from entries
    group by application_id, claim_id, day
)

select
    claims.application_id,
    claims.stream_id,
    claims.as_of,
    days.day,
    claims.closing_balance - claims.row_total + days.total_so_far as balance,
    days.day = claims.last_date
    or (claims.closing_balance - claims.row_total + days.total_so_far = any(days.running_balances)) is true as is_stated
from days
inner join claims on days.application_id = claims.application_id and days.claim_id = claims.claim_id
