{{ config(materialized='per_application', meta={'key': ['account_id', 'day'], 'index': ['account_id']}) }}

-- One row per account and day that is covered, has a stated balance or has a payment, with the balance at its end.
-- A block is a run of covered or stated days. No balance is carried out of its block: rows in the gap are unknown.
with accounts as not materialized (
    select
        application_id,
        account_id,
        coalesce(min(currency), 'XXX') collate "C" as currency,
        min(account_type) as account_type,
        {{ kinds_of("string_agg(account_name, ' ')") }} as kinds,
        range_agg(covered_days) filter (where not is_excluded) as covered_days
    from {{ ref('bankdedup', 'int_streams') }}
    group by application_id, account_id
),

covered as (
    select
        application_id,
        account_id,
        -- Postgres would make room for 1,000 rows of each series, but expects only 10 of an array.
        unnest(array(select {{ each_day('days') }})) as day
    from accounts
    cross join lateral unnest(covered_days) as days
),

anchors as (
    select distinct on (application_id, account_id, day) *
    from {{ ref('bankdedup', 'int_balance_anchors') }}
    order by
        application_id asc, account_id asc, day asc, trust_rank asc, anchor_kind = 'opening' asc, is_stated desc,
        as_of desc, stream_id asc, balance asc
),

moves as (
    select
        application_id,
        account_id,
        payments.posted_date as day,
        sum(payments.amount) filter (where payments.currency = accounts.currency) as net,
        -- A card is paid off and refunded. It takes no wages or sales, and is charged no overdraft fee.
        sum(case
            when accounts.account_type is not null then 0
            when {{ reads_as('overdraft_fee', 'nsf_fee', of='payments') }} then -abs(payments.amount)
            when payments.amount < 0 then 0
            when {{ reads_as('card_payment', of='payments') }} and not payments.has_name then payments.amount
            when {{ reads_as('transfer', of='payments') }} and not payments.has_name then 0
            when {{ reads_as('card_payment', 'own_account', 'reversal', 'refund', of='payments') }} then 0
            else -payments.amount
        end) as card_likeness
    from {{ ref('bankdedup', 'int_payments_named') }} as payments
    inner join accounts using (application_id, account_id)
    group by application_id, account_id, payments.posted_date
),

-- Grouped, since Postgres 15 cannot take the filter on the application through two full joins in a row.
activity as (
    select
        application_id,
        account_id,
        day,
        count(covered.day) as covered_count,
        sum(moves.net) as net,
        sum(moves.card_likeness) as card_likeness
    from covered
    full join moves using (application_id, account_id, day)
    group by application_id, account_id, day
),

days as (
    select
        *,
        (activity.covered_count > 0) is true as is_covered,
        (activity.covered_count > 0 or anchors.anchor_kind != 'opening') is true as is_known
    from activity
    full join anchors using (application_id, account_id, day)
),

blocks as (
    select
        *,
        case when is_known then day - cast(row_number() over so_far as integer) end as block,
        sum(coalesce(net, 0)) over so_far as total_so_far
    from days
    where is_known or card_likeness is not null
    window so_far as (partition by application_id, account_id, is_known order by day)
),

-- A lesser anchor counts only in a block with no better one. Of current balances only the last does, because
-- rows of an earlier pull's day went on arriving after it.
chosen as (
    select
        *,
        (
            is_known and trust_rank = min(trust_rank) over whole_block
            and (anchor_kind != 'current' or day = max(day) filter (where anchor_kind = 'current') over whole_block)
        ) is true as is_anchor
    from blocks
    window whole_block as (partition by application_id, account_id, block)
),

anchored as (
    select
        *,
        coalesce(
            max(day) filter (where is_anchor) over (whole_block order by day),
            min(day) filter (where is_anchor) over whole_block
        ) as anchor_day
    from chosen
    window whole_block as (partition by application_id, account_id, block)
),

carried as (
    select
        application_id,
        account_id,
        day,
        is_known,
        is_covered,
        is_anchor and is_stated as is_stated,
        anchor_day,
        max(anchor_kind collate "C") filter (where is_anchor) over anchor as anchor_kind,
        total_so_far + max(balance - total_so_far) filter (where is_anchor) over anchor as balance,
        card_likeness
    from anchored
    window anchor as (partition by application_id, account_id, anchor_day)
),

judged as (
    select
        *,
        case
            when count(balance) over account = 0 then coalesce(sum(card_likeness) over account, 0) > 0
            else
                max(balance) over account <= 0 and min(balance) over account < 0
                and coalesce(sum(card_likeness) over account, 0) >= 0
        end as acts_like_debt
    from carried
    window account as (partition by application_id, account_id)
)

select
    application_id,
    account_id,
    judged.day,
    accounts.currency,
    accounts.account_type,
    judged.is_known,
    judged.is_covered,
    judged.is_stated,
    judged.anchor_day,
    judged.anchor_kind,
    judged.balance,
    case
        when accounts.account_type is not null then accounts.account_type in ('credit_card', 'loan')
        when {{ reads_as('cash_account', of='accounts') }} then false
        when {{ reads_as('debt_account', of='accounts') }} then true
        else judged.acts_like_debt
    end as is_debt
from judged
inner join accounts using (application_id, account_id)
