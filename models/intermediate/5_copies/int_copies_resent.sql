{{ config(materialized='per_application', meta={'key': ['transaction_id'], 'only_with': 'int_equal_rows'}) }}

-- One row per equal row that its stream shows to have been sent twice, by its running balance or by a restarted sync.
{% set same_set = 'application_id, stream_id, posted_date, amount, description' -%}
with equal_rows as not materialized (
    select
        equal_rows.*,
        claims.kind,
        claims.balance_status
    from {{ ref('bankdedup', 'int_equal_rows') }} as equal_rows
    left join {{ ref('bankdedup', 'int_claims') }} as claims using (application_id, claim_id)
),

stream_rows as not materialized (
    select * from {{ ref('bankdedup', 'int_stream_rows') }}
    where status = 'posted'
),

same_balances as (
    select
        *,
        first_value(transaction_id) over (partition by {{ same_set }}, balance order by line_number, transaction_id)
            as original_id
    from equal_rows
    where balance is not null and balance_status is distinct from 'proven'
),

-- Where a balance follows from the one before by one such row, a second row with that balance moved no money, unless a
-- refund in between brought the balance back.
unmoved as (
    select
        copies.application_id,
        copies.transaction_id,
        copies.original_id
    from same_balances as copies
    inner join stream_rows as steps
        on
            copies.application_id = steps.application_id
            and copies.stream_id = steps.stream_id
            and copies.balance - copies.amount = steps.balance
    where copies.original_id != copies.transaction_id
    group by copies.application_id, copies.transaction_id, copies.original_id
    having not bool_or(steps.amount = -copies.amount)
),

-- A sync that is started again sends its pages' rows again. One that it leaves out has been reissued under a new id.
resent_pages as (
    select distinct
        application_id,
        unnest(earlier_claim_ids) as claim_id
    from stream_rows
    where cardinality(earlier_claim_ids) > 0
),

sent_once as not materialized (
    select
        equal_rows.*,
        resent_pages.claim_id is not null as is_left_out,
        row_number() over (
            partition by {{ same_set }}, resent_pages.claim_id is null
            order by first_seen_at, line_number, transaction_id
        ) as occurrence
    from equal_rows
    left join resent_pages using (application_id, claim_id)
    where kind = 'sync' and coalesce(cardinality(earlier_claim_ids), 0) = 0
),

reissued as (
    select
        application_id,
        transaction_id,
        lag(transaction_id) over (partition by {{ same_set }}, occurrence order by is_left_out) as original_id
    from sent_once
)

select distinct on (application_id, transaction_id) *
from (
    select
        *,
        'same_balance' as copy_reason
    from unmoved
    union all
    select
        *,
        'resent' as copy_reason
    from reissued
    where original_id is not null
) as copies
order by application_id, transaction_id, copy_reason
