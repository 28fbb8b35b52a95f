{{ config(materialized='per_application', meta={'key': ['series_id']}) }}

-- One row per series: payments out of one account to one party, at a steady interval. It says why one is a debt.
with payments as not materialized (
    select
        payments.*,
        pairs.pair_kind
    from {{ ref('bankdedup', 'int_payments_named') }} as payments
    left join {{ ref('bankdedup', 'int_payments_paired') }} as pairs using (application_id, payment_id)
),

paid as (
    select
        *,
        count(*) over (partition by application_id, account_id, currency, counterparty) as party_count
    from payments
    where
        amount < 0 and coalesce(pair_kind, '') not in ('transfer', 'draw', 'returned_deposit')
        and coalesce(corrected_category, '') != 'own_transfer'
        and (pair_kind = 'repayment' or corrected_category is not null or not {{ reads_as('own_account') }})
),

-- Sources word one payee differently and add references, so equal amounts are grouped by the word that most share.
worded as (
    select distinct on (application_id, payment_id)
        *,
        count(*) over (partition by application_id, account_id, currency, amount, word) as equal_count
    from paid
    cross join unnest(coalesce(nullif(words, '{}'), array[counterparty])) as word
    order by application_id asc, payment_id asc, equal_count desc, word asc
),

fixed as (
    select
        *,
        case
            when equal_count >= {{ var('min_series_payments') }} or (equal_count > 1 and equal_count * 4 >= party_count)
                then concat_ws(' ', word, trim_scale(amount))
        end as fixed_key
    from worded
),

-- A later payment of nearly the fixed amount goes on with its series, as after a change of rate.
-- Whatever else a party is paid may be a series of varying amounts.
keyed as (
    select
        *,
        coalesce(fixed_key, case
            when
                posted_date > first_value(posted_date) over latest
                and abs(amount / first_value(amount) over latest - 1) <= 0.1
                then first_value(fixed_key) over latest
        end, counterparty) as series_key
    from fixed
    window latest as (
        partition by application_id, account_id, currency, counterparty
        order by fixed_key is null asc, posted_date desc, transaction_id asc
    )
),

spaced as (
    select
        *,
        nullif(posted_date - lag(posted_date) over in_order, 0) as gap_days,
        sum(amount) over (in_order range between current row and current row) as day_total
    from keyed
    where series_key is not null
    window in_order as (partition by application_id, account_id, currency, series_key order by posted_date)
),

grouped as (
    select
        application_id,
        account_id,
        currency,
        series_key,
        mode() within group (order by counterparty) as counterparty,
        string_to_array(mode() within group (order by array_to_string(words, ' ')), ' ') as words,
        bool_or(fixed_key is not null) as is_fixed,
        -percentile_disc(0.5) within group (order by amount desc) as amount,
        -percentile_disc(0.5) within group (order by day_total desc) as day_total,
        -sum(amount) as total,
        avg(dollars) as dollars,
        min(posted_date) as first_date,
        max(posted_date) as last_date,
        cast(count(*) as integer) as payment_count,
        cast(count(*) filter (where pair_kind = 'returned_payment') as integer) as bounced_count,
        count(gap_days) + 1 as day_count,
        array_agg(gap_days) filter (where gap_days is not null) as gaps,
        percentile_disc(0.5) within group (order by gap_days) as usual_gap_days,
        array_agg(payment_id) as payment_ids,
        avg(cast(extract(isodow from posted_date) > 5 as integer)) > 0.15 as has_weekends,
        {{ mostly(reads_as('loan')) }} as reads_as_loan,
        {{ mostly(reads_as('lender')) }} as reads_as_lender,
        {{ mostly(reads_as('bill', 'purchase', 'bank_fee', 'nsf_fee', 'overdraft_fee')) }} as reads_as_bill,
        {{ mostly("pair_kind = 'repayment'") }} as repays_own_loan,
        case
            when {{ mostly('corrected_category is not null') }} then {{ mostly("corrected_category = 'debt_payment'") }}
        end as is_corrected_to_debt
    from spaced
    group by application_id, account_id, currency, series_key
    having count(gap_days) > 0
),

-- Weekends and holidays move a payment by a few days.
frequencies (frequency, period_days, usual_gaps, allowed_gaps, per_year) as (
    values
    ('daily', 1, int4range(1, 1, '[]'), int4range(1, 4, '[]'), 260),
    ('weekly', 7, int4range(6, 8, '[]'), int4range(4, 10, '[]'), 52),
    ('biweekly', 14, int4range(13, 16, '[]'), int4range(11, 18, '[]'), 26),
    ('monthly', 31, int4range(27, 34, '[]'), int4range(25, 36, '[]'), 12)
),

accounts as (
    select
        application_id,
        account_id,
        bool_or(is_debt) as is_debt_account,
        min(day) as first_known_date,
        max(day) as last_known_date
    from {{ ref('bankdedup', 'int_account_calendar') }}
    group by application_id, account_id
),

series as (
    select
        *,
        first_date > first_known_date + period_days + {{ var('max_transfer_days') }} as is_new,
        case
            when is_corrected_to_debt then 'decision'
            when repays_own_loan then 'repays_loan_account'
            when reads_as_loan and not is_debt_account then 'reads_as_loan'
            when reads_as_bill or is_debt_account or not is_fixed then null
            when reads_as_lender then 'lender_name'
            -- Hardly anyone but a funder takes one sizeable amount every working day.
            when
                frequency = 'daily' and dollars >= {{ var('min_daily_debt_dollars') }} and not has_weekends
                and day_count >= {{ var('min_series_payments') }}
                then 'fixed_daily_debit'
        end as own_reason
    from grouped
    inner join frequencies on usual_gaps @> usual_gap_days
    inner join accounts using (application_id, account_id)
    where (select avg(cast(allowed_gaps @> gap as integer)) from unnest(gaps) as gap)
        >= case when is_fixed then 0.6 else 0.75 end
),

-- A word that many deposits share is the bank's, or a regular payer's, and ties a deposit to nobody.
deposit_words as (
    select
        *,
        count(*) over (partition by application_id, word) <= {{ var('max_funder_deposits') }} as is_rare_word
    from (
        select
            *,
            count(*) over (partition by application_id, split_part(counterparty, ' ', 1)) as party_count
        from payments
        where amount > 0 and pair_kind is null and not {{ reads_as('bounce', 'reversal', 'own_account') }}
    ) as deposits
    left join lateral unnest(words) as word on true
),

starts as (
    select
        *,
        first_date - generate_series(0, period_days + {{ var('max_funding_lead_days') }}) as funding_date
    from series
),

-- The deposit that a series repays comes just before it, and is many times its payment.
funded as (
    select distinct on (starts.application_id, starts.account_id, starts.currency, starts.series_key)
        starts.*,
        deposits.payment_id as funding_payment_id,
        deposits.posted_date as funded_date,
        deposits.amount as funded_amount
    from starts
    left join deposit_words as deposits
        on starts.application_id = deposits.application_id and starts.currency = deposits.currency
        and starts.funding_date = deposits.posted_date
        and deposits.amount >= starts.amount * {{ var('min_funding_multiple') }}
        and deposits.dollars >= {{ var('min_funding_dollars') }}
        and coalesce(deposits.corrected_category, 'financing') = 'financing'
        and starts.is_corrected_to_debt is not false
        and (starts.own_reason is not null or not starts.reads_as_bill)
        and case
            when deposits.is_rare_word and deposits.word = any(starts.words)
                then starts.is_new or starts_with(deposits.counterparty, starts.counterparty)
            -- A funder may wire under another name. Then all else must fit, from a payer who is seen only once.
            else
                starts.own_reason is not null and starts.is_new and starts.period_days <= 7
                and deposits.party_count = 1 and not deposits.has_cents
                and deposits.amount / (starts.amount * starts.per_year) between 0.1 and 2
        end
    order by
        starts.application_id asc, starts.account_id asc, starts.currency asc, starts.series_key asc,
        (deposits.is_rare_word and deposits.word = any(starts.words)) desc nulls last,
        deposits.amount desc nulls last, deposits.transaction_id asc
),

judged as (
    select
        *,
        case
            when is_corrected_to_debt is not null then case when is_corrected_to_debt then 'decision' end
            when funding_payment_id is not null then 'follows_funding'
            else own_reason
        end as debt_reason
    from funded
)

select
    application_id,
    {{ scoped_id('application_id', "concat_ws(' ', account_id, currency, series_key)") }} as series_id,
    account_id,
    currency,
    counterparty,
    words,
    amount,
    is_fixed,
    frequency,
    first_date,
    last_date,
    payment_count,
    bounced_count,
    round(case
        when is_fixed then day_total * case when frequency = 'daily' and has_weekends then 365 else per_year end
        when frequency = 'daily' then total * 365 / (last_date - first_date + 1)
        else total / day_count * per_year
    end / 12, 2) as monthly_cost,
    debt_reason,
    -- Days that no source covers say nothing, so a series is judged as of its own account's last known day.
    last_known_date - last_date <= period_days * 1.5 + {{ var('max_transfer_days') }} as is_active,
    funding_payment_id,
    funded_date,
    funded_amount,
    payment_ids
from judged
-- Short runs come about by chance, but the newest debt has the shortest.
where day_count >= case
    when debt_reason is not null and is_fixed then 2
    when frequency = 'monthly' or (is_fixed and frequency != 'daily') then 3
    else {{ var('min_series_payments') }}
end
