-- One row per account and currency. A finance program knows an account by its number, so that comes from the stream
-- that was loaded first, which later files do not change.
with first_streams as (
    select distinct on (streams.account_id)
        streams.account_id,
        concat_ws('-', left(md5(%(application)s || streams.stream_id), 10), streams.last_digits) as account_number
    from streams
    left join int_claims as claims using (application_id, stream_id)
    left join delivery_log as log using (application_id, delivery_id)
    where application_id = %(application)s
    order by streams.account_id, log.loaded_at nulls first, streams.stream_id
),

balances as (
    select distinct on (account_id, currency)
        account_id,
        currency,
        day,
        balance
    from daily_balances
    where application_id = %(application)s and balance is not null
    order by account_id asc, currency asc, day desc
),

spans as (
    select
        account_id,
        currency,
        min(posted_date) as first_date,
        max(posted_date) as last_date,
        sum(amount) as total
    from ledger
    where application_id = %(application)s
    group by account_id, currency
)

select
    spans.*,
    concat_ws('-', first_streams.account_number, nullif(spans.currency, accounts.currency)) as account_number,
    concat_ws(' ', accounts.institution, accounts.account_label) as label,
    accounts.account_type,
    balances.balance,
    balances.day as balance_date
from spans
inner join first_streams using (account_id)
left join balances using (account_id, currency)
inner join accounts using (account_id)
where accounts.application_id = %(application)s
order by accounts.account_label, spans.currency
