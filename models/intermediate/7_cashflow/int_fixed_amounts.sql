{{ config(
    materialized='per_application',
    meta={'key': ['account_id', 'currency', 'amount', 'party', 'words'], 'is_scratch': true},
) }}

-- One row per amount that an account pays again and again, and wording of the payee. `fixed_key` names its series.
with alike as (
    select
        application_id,
        account_id,
        currency,
        amount,
        counterparty,
        words,
        count(*) as payment_count,
        max(posted_date) as last_date
    from {{ ref('bankdedup', 'int_payments_out') }}
    group by application_id, amount, account_id, currency, counterparty, words
),

counted as (
    select
        *,
        sum(payment_count) over (partition by application_id, amount, account_id, currency) as amount_count,
        sum(payment_count) over (partition by application_id, counterparty, account_id, currency) as party_count
    from alike
),

-- Sources word one payee differently and add references, so equal amounts are grouped by the word that most share.
worded as (
    select distinct on (application_id, amount, account_id, currency, counterparty, words)
        *,
        sum(payment_count) over (partition by application_id, amount, account_id, currency, word) as equal_count
    from counted
    cross join unnest(coalesce(nullif(words, '{}'), array[counterparty])) as word
    where amount_count > 1
    order by
        application_id asc, amount asc, account_id asc, currency asc, counterparty asc, words asc,
        equal_count desc, word asc
)

select
    application_id,
    account_id,
    currency,
    amount,
    coalesce(counterparty, '') as party,
    words,
    concat_ws(' ', word, trim_scale(amount)) as fixed_key,
    last_date
from worded
where equal_count >= {{ var('min_series_payments') }} or (equal_count > 1 and equal_count * 4 >= party_count)
