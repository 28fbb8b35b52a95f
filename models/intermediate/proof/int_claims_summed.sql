-- One row per claim of a stream that states balances: what its posted rows add up to, and whether running balances chain.
with sightings as (
    select
        versions.application_id,
        versions.amount,
        versions.balance,
        unnest(versions.claim_id || versions.earlier_claim_ids) as claim_id,
        unnest(versions.line_number || versions.earlier_line_numbers) as line_number
    from {{ ref('int_versions_unioned') }} as versions
    where versions.status = 'posted' and exists (
        select from {{ ref('stg_deliveries__claims') }} as claims
        where
            claims.application_id = versions.application_id
            and claims.stream_id = versions.stream_id
            and (claims.closing_balance is not null or claims.has_running_balances)
    )
),

running as (
    select
        *,
        sum(amount) over (
            partition by application_id, claim_id order by line_number rows unbounded preceding
        ) as total_so_far
    from sightings
)

select
    application_id,
    claim_id,
    sum(amount) as row_total,
    count(balance) > 1 as has_balance_chain,
    -- Balances chain if each implies the same opening balance, with the file read oldest first or newest first.
    case
        when count(balance) < 2 then null
        when min(balance - total_so_far) = max(balance - total_so_far) then min(balance - total_so_far)
        when min(balance + total_so_far - amount) = max(balance + total_so_far - amount)
            then min(balance + total_so_far - amount) - sum(amount)
    end as implied_opening_balance
from running
group by application_id, claim_id
