-- One row per statement that does not add up, tie to the ledger or continue from the one before.
-- These are facts about the data, and fail no check.
select
    application_id,
    delivery_id,
    stream_id,
    period_start,
    period_end,
    concat_ws(
        '; ',
        case
            when adds_up then null
            when difference != 0 then 'misses its closing balance by ' || difference
            else coalesce(fault, 'its running balances break')
        end,
        case when not ledger_ties then 'the ledger differs by ' || ledger_difference end,
        case when not continues_previous then 'does not open where the one before closed' end
    ) as finding,
    explaining_transaction_ids
from {{ ref('bankdedup', 'statement_reconciliation') }}
where not adds_up or not ledger_ties or not continues_previous
