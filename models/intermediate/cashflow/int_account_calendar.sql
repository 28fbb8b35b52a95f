{{ config(materialized='per_application') }}

-- One row per account and known day: whether it is covered, and the day that its balance is carried from.
-- A block is a run of such days. No balance is carried out of its block, since rows in the gap are unknown.
with accounts as not materialized (
    select
        application_id,
        account_id,
        coalesce(min(currency), 'XXX') collate "C" as currency,
        coalesce(min(account_type) in ('credit_card', 'loan'), false) as is_debt,
        range_agg(covered_days) as covered_days
    from {{ ref('bankdedup', 'int_streams') }}
    group by application_id, account_id
),

covered as (
    select
        application_id,
        account_id,
        {{ each_day('days') }} as day
    from accounts
    cross join lateral unnest(covered_days) as days
),

anchors as (
    select distinct on (application_id, account_id, day) *
    from {{ ref('bankdedup', 'int_balance_anchors') }}
    order by
        application_id asc, account_id asc, day asc, tier asc, anchor_kind = 'opening' asc, is_stated desc, as_of desc,
        stream_id asc, balance asc
),

days as (
    select
        application_id,
        account_id,
        day,
        covered.day is not null as is_covered,
        anchors.balance,
        anchors.is_stated,
        anchors.anchor_kind,
        anchors.tier,
        day - cast(row_number() over (partition by application_id, account_id order by day) as integer) as block
    from covered
    full join anchors using (application_id, account_id, day)
    where covered.day is not null or anchors.anchor_kind != 'opening'
),

-- A lesser anchor counts only in a block with no better one. Of current balances only the last does, because
-- rows of an earlier pull's day went on arriving after it.
chosen as (
    select
        *,
        tier = min(tier) over whole_block
        and (anchor_kind != 'current' or day = max(day) filter (where anchor_kind = 'current') over whole_block)
        as is_anchor
    from days
    window whole_block as (
        partition by application_id, account_id, block
        order by day rows between unbounded preceding and unbounded following
    )
)

select
    application_id,
    account_id,
    currency,
    is_debt,
    day,
    is_covered,
    coalesce(
        max(day) filter (where is_anchor) over so_far,
        min(day) filter (where is_anchor) over (so_far rows between unbounded preceding and unbounded following)
    ) as anchor_day,
    case when is_anchor then balance end as anchor_balance,
    case when is_anchor then anchor_kind end as anchor_kind,
    coalesce(is_anchor and is_stated, false) as is_stated
from chosen
inner join accounts using (application_id, account_id)
window so_far as (partition by application_id, account_id, block order by day)
