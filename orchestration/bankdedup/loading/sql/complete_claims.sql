-- Counts each claim's rows, and dates the deliveries that do not say when they were pulled.
with counted as (
    select
        file_number,
        section,
        count(*) as row_count,
        min(coalesce(booking_date, value_date, purchase_date)) as first_row_date,
        max(coalesce(booking_date, value_date, purchase_date)) as last_row_date,
        count(balance) > 1 as has_running_balances
    from incoming_rows
    group by file_number, section
),

dated as (
    select
        claims.claim_id,
        counted.row_count,
        counted.first_row_date,
        counted.last_row_date,
        counted.has_running_balances,
        coalesce(
            claims.period_end + 1, max(counted.last_row_date) over (partition by claims.file_number), date '1900-01-01'
        ) as implied_date
    from incoming_claims as claims
    left join counted on claims.file_number = counted.file_number and claims.section = counted.section
)

update incoming_claims as claims set
    row_count = coalesce(dated.row_count, 0),
    first_row_date = dated.first_row_date,
    last_row_date = dated.last_row_date,
    has_running_balances = coalesce(dated.has_running_balances, false),
    pull_date = coalesce(claims.pull_date, dated.implied_date),
    as_of = coalesce(
        claims.as_of,
        -- Sync pages take the order of loading.
        case when claims.kind = 'sync' then statement_timestamp() + claims.file_number * interval '1 microsecond' end,
        cast(dated.implied_date as timestamp) at time zone 'UTC'
    )
from dated
where claims.claim_id = dated.claim_id
