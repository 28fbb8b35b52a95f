-- One row per transaction or counterparty, and direction of money: the latest correction that has not been undone.
-- A category that only money in can have leaves a counterparty's money out alone, and the other way round.
select distinct on (application_id, transaction_id, counterparty, is_inflow)
    application_id,
    transaction_id,
    counterparty,
    is_inflow,
    category,
    decision_id,
    decided_at
from {{ source('bankdedup', 'category_corrections') }}
cross join unnest(case
    when category in ('revenue', 'card_credit', 'financing') then array[true]
    when category in ('fee', 'debt_payment') then array[false]
    else array[true, false]
end) as is_inflow
where undone_at is null
order by application_id asc, transaction_id asc, counterparty asc, is_inflow asc, decided_at desc, decision_id asc
