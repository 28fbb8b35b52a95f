{{ config(materialized='per_application', meta={'key': ['claim_id']}) }}

-- One row per claim that states a balance or has a fault: proven by its own balances, suspect, or unverified.
with claims as not materialized (
    select * from {{ ref('bankdedup', 'stg_deliveries__claims') }}
    where opening_balance is not null or closing_balance is not null or has_running_balances or fault is not null
),

posted as (
    select * from {{ ref('bankdedup', 'int_claim_rows') }}
    where status = 'posted'
),

running as (
    select
        application_id,
        claim_id,
        claims.opening_balance,
        claims.closing_balance,
        claims.fault,
        claims.is_feed,
        claim_rows.amount,
        case when claims.has_running_balances then claim_rows.balance end as balance,
        sum(claim_rows.amount) over (
            partition by application_id, claim_id order by claim_rows.line_number rows unbounded preceding
        ) as total_so_far
    from claims
    left join posted as claim_rows using (application_id, claim_id)
),

summed as (
    select
        application_id,
        claim_id,
        opening_balance,
        closing_balance,
        fault,
        is_feed,
        coalesce(sum(amount), 0) as row_total,
        closing_balance - opening_balance - coalesce(sum(amount), 0) as difference,
        count(balance) > 1 as has_balance_chain,
        -- Balances chain if each implies the same opening balance, with the file read oldest first or newest first.
        case
            when count(balance) < 2 then null
            when min(balance - total_so_far) = max(balance - total_so_far) then min(balance - total_so_far)
            when min(balance + total_so_far - amount) = max(balance + total_so_far - amount)
                then min(balance + total_so_far - amount) - sum(amount)
        end as implied_opening_balance
    from running
    group by application_id, claim_id, opening_balance, closing_balance, fault, is_feed
)

select
    application_id,
    claim_id,
    coalesce(opening_balance, implied_opening_balance) as opening_balance,
    coalesce(closing_balance, implied_opening_balance + row_total) as closing_balance,
    closing_balance is not null as states_closing_balance,
    row_total,
    difference,
    fault,
    case
        when fault is not null or difference != 0 then 'suspect'
        when difference = 0 or implied_opening_balance is not null then 'proven'
        -- A feed's running balances may also count pending rows, or follow another order.
        when has_balance_chain and not is_feed then 'suspect'
        else 'unverified'
    end as balance_status
from summed
