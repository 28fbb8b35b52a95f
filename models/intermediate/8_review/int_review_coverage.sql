-- One row per outage of a stream, and per long gap in an account's coverage.
-- What is at stake is an estimate: the account's usual flow for so many days.
with streams as not materialized (
    select
        *,
        gross_amount / {{ day_count('listed_days') }} as daily_amount
    from {{ ref('bankdedup', 'int_streams') }}
    where not is_excluded and source != 'manual'
),

accounts as not materialized (
    select
        application_id,
        account_id,
        currency,
        max(daily_amount) as daily_amount,
        range_agg(listed_days) as listed_days,
        range_agg(outage_days) as outage_days
    from streams
    group by application_id, account_id, currency
),

holes as (
    select
        streams.application_id,
        'outage' as kind,
        streams.account_id,
        streams.stream_id,
        streams.currency,
        streams.daily_amount,
        outage as days,
        streams.source || ' has no transactions for these days, which is unusual for this account. '
        || case
            when accounts.listed_days @> outage then 'Another source has them.' else 'Totals may be too low.'
        end as detail
    from streams
    inner join accounts on streams.application_id = accounts.application_id and streams.account_id = accounts.account_id
    cross join unnest(streams.outage_days) as outage
    union all
    select
        accounts.application_id,
        'coverage_gap' as kind,
        accounts.account_id,
        null as stream_id,
        accounts.currency,
        accounts.daily_amount,
        gap as days,
        'No file covers these days, so totals may be too low.' as detail
    from accounts
    cross join
        unnest(multirange(range_merge(accounts.listed_days)) - accounts.listed_days - accounts.outage_days) as gap
    where upper(gap) - lower(gap) >= {{ var('min_gap_days') }}
)

select
    application_id,
    kind,
    concat(coalesce(stream_id, cast(account_id as text)), ' ', lower(days) - date '2000-01-01') as subject,
    account_id,
    stream_id,
    cast(null as uuid) as delivery_id,
    lower(days) as first_date,
    upper(days) - 1 as last_date,
    round(coalesce(daily_amount, 0) * (upper(days) - lower(days)), 2) as amount_at_stake,
    currency,
    cast('{}' as uuid[]) as transaction_ids,
    detail
from holes
