-- One row per balance that a delivery vouches for at the end of a day. Tier 1 is the most trusted.
with balances as (
    select
        application_id,
        stream_id,
        as_of,
        day,
        balance,
        is_stated,
        'proven' as anchor_kind
    from {{ ref('bankdedup', 'int_proven_balances') }}
    union all
    select
        claims.application_id,
        claims.stream_id,
        claims.as_of,
        ends.day,
        ends.balance,
        true as is_stated,
        ends.anchor_kind
    from {{ ref('bankdedup', 'int_claims') }} as claims
    cross join lateral (
        values
        (claims.first_date - 1, claims.opening_balance, case when claims.balance_status != 'suspect' then 'opening' end),
        (claims.last_date, claims.closing_balance, case claims.balance_status when 'suspect' then 'suspect' else 'closing' end)
    ) as ends (day, balance, anchor_kind)
    where not claims.is_interim
    union all
    select
        application_id,
        stream_id,
        as_of,
        coalesce(current_balance_date, pull_date) as day,
        current_balance as balance,
        true as is_stated,
        'current' as anchor_kind
    from {{ ref('bankdedup', 'int_claims') }}
    where not has_failed
)

select
    balances.application_id,
    streams.account_id,
    balances.stream_id,
    balances.as_of,
    balances.day,
    -- A feed's current balance comes apart from its rows, so it is not inverted with them.
    balances.balance
    * case when balances.anchor_kind = 'current' and streams.is_feed then 1 else streams.amount_sign end as balance,
    balances.is_stated,
    balances.anchor_kind,
    case balances.anchor_kind when 'current' then 2 when 'suspect' then 3 else 1 end as tier
from balances
inner join {{ ref('bankdedup', 'int_streams') }} as streams
    on balances.application_id = streams.application_id and balances.stream_id = streams.stream_id
where
    balances.balance is not null and balances.day is not null and balances.anchor_kind is not null
    and not streams.is_excluded and streams.source != 'manual'
    -- A balance that was read long after the rows end says nothing about them.
    and (balances.anchor_kind != 'current' or streams.covered_days && daterange(balances.day - 1, balances.day, '[]'))
