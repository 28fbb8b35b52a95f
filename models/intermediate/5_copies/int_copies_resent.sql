{{ config(materialized='per_application', meta={'key': ['transaction_id'], 'only_with': 'int_equal_rows'}) }}

-- One row per equal row that its stream shows to have been sent twice, by its balances or by a restarted sync.
{% set same_set = 'application_id, stream_id, posted_date, amount, description' -%}
{% set same_payee = 'application_id, stream_id, posted_date, amount, payee_key' -%}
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

-- A pull's balance moved by one such row less than its rows did, and these are its only equal rows of that amount.
uncounted as (
    select
        application_id,
        (array_agg(transaction_id order by line_number desc, transaction_id desc))[1] as transaction_id,
        (array_agg(transaction_id order by line_number asc, transaction_id asc))[1] as original_id
    from equal_rows
    where pull_difference = -amount
    group by application_id, stream_id, first_posted_at
    having count(*) > 1 and min(posted_date) = max(posted_date) and min(description) = max(description)
),

-- A sync that is started again sends its pages' rows again. One that it leaves out has been reissued under a new id.
resent_pages as (
    select
        application_id,
        claim_id
    from (
        select
            application_id,
            unnest(earlier_claim_ids) as claim_id
        from stream_rows
        where cardinality(earlier_claim_ids) > 0
    ) as resent
    inner join {{ ref('bankdedup', 'int_claims') }} as claims using (application_id, claim_id)
    where claims.kind = 'sync'
    group by application_id, claim_id, claims.row_count
    having 2 * count(*) >= claims.row_count
),

synced as not materialized (
    select
        equal_rows.*,
        {{ payee_key('equal_rows.description') }} as payee_key,  -- Its text may have been amended in between.
        resent_pages.claim_id is not null as is_left_out
    from equal_rows
    left join resent_pages using (application_id, claim_id)
    where equal_rows.kind = 'sync'
),

left_out as (
    select
        *,
        row_number() over (partition by {{ same_payee }}, last_seen_at order by line_number, transaction_id)
            as occurrence
    from synced
    where is_left_out
),

-- Pages may share one time. A row is then known to be new by being neither resent nor left out.
arrivals as (
    select
        *,
        not is_left_out and coalesce(cardinality(earlier_claim_ids), 0) = 0 as is_new,
        row_number() over (
            partition by {{ same_payee }}, first_seen_at
            order by is_left_out, coalesce(cardinality(earlier_claim_ids), 0), line_number, transaction_id
        ) as occurrence
    from synced
),

reissued as (
    select distinct on (application_id, arrivals.transaction_id)
        application_id,
        arrivals.transaction_id,
        left_out.transaction_id as original_id
    from left_out
    inner join arrivals using ({{ same_payee }}, occurrence)
    where (arrivals.first_seen_at, arrivals.is_new) > (left_out.last_seen_at, false)
    order by application_id asc, arrivals.transaction_id asc, left_out.last_seen_at desc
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
        'surplus_copy' as copy_reason
    from uncounted
    union all
    select
        *,
        'resent' as copy_reason
    from reissued
) as copies
order by application_id, transaction_id, copy_reason
