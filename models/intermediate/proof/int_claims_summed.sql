-- One row per claim of a stream that states balances: its rows' total, and whether running balances chain.
with running as (
    select
        *,
        sum(amount) over (
            partition by application_id, claim_id order by line_number rows unbounded preceding
        ) as total_so_far
    from {{ ref('bankdedup', 'int_claim_rows') }}
    where has_running_balances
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
union all
select
    application_id,
    claim_id,
    sum(amount) as row_total,
    false as has_balance_chain,
    null as implied_opening_balance
from {{ ref('bankdedup', 'int_claim_rows') }}
where not has_running_balances
group by application_id, claim_id
