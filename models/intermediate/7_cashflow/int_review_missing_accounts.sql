-- One row per account that starts late or ends early: for a whole month of the summary, only other accounts are known.
-- A hole in the middle is a coverage gap. What is at stake is an estimate: the account's usual flow for so many days.
with accounts as (
    select
        application_id,
        account_id,
        min(currency) as currency,
        {{ account_label('min(account_type)', 'right(max(account_digits), 4)') }} as label,
        max(gross_amount / {{ day_count('listed_days') }}) as daily_amount,
        range_merge(range_agg(listed_days + outage_days)) as own_days,
        range_merge(range_agg(range_agg(listed_days)) over (partition by application_id)) as all_days
    from {{ ref('bankdedup', 'int_streams') }}
    where not is_excluded and source != 'manual'
    group by application_id, account_id
),

-- An account that starts from nothing was opened then, and one that ends with nothing was closed.
ends as (
    select
        claims.application_id,
        streams.account_id,
        min(claims.first_date) filter (where claims.opening_balance = 0) as opened_date,
        max(claims.last_date) filter (where claims.closing_balance = 0) as closed_date
    from {{ ref('bankdedup', 'int_claims') }} as claims
    inner join {{ ref('bankdedup', 'int_streams') }} as streams using (application_id, stream_id)
    group by claims.application_id, streams.account_id
),

missing as (
    select
        accounts.*,
        sides.side,
        sides.edge_date,
        sides.days * accounts.all_days
        * daterange(cast({{ month_of('upper(accounts.all_days)') }} - interval '6 months' as date), null) as days
    from accounts
    left join ends using (application_id, account_id)
    cross join lateral (
        values
        ('starts late', lower(own_days), daterange(null, lower(own_days)), ends.opened_date <= lower(own_days)),
        ('ends early', upper(own_days), daterange(upper(own_days), null), ends.closed_date >= upper(own_days) - 1)
    ) as sides (side, edge_date, days, is_explained)
    where not isempty(accounts.own_days) and sides.is_explained is not true
)

select
    application_id,
    'missing_account' as kind,
    concat_ws(' ', account_id, side, edge_date - date '2000-01-01') as subject,
    account_id,
    cast(null as text) as stream_id,
    cast(null as uuid) as delivery_id,
    lower(days) as first_date,
    upper(days) - 1 as last_date,
    round(coalesce(daily_amount, 0) * (upper(days) - lower(days)), 2) as amount_at_stake,
    currency,
    cast('{}' as uuid[]) as transaction_ids,
    'The ' || label || ' ' || side || '. Other accounts cover these days, so their totals lack it.' as detail
from missing
where {{ month_of('lower(days) - 1') }} + interval '2 months' <= upper(days)
