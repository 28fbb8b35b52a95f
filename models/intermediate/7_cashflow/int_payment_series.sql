{{ config(materialized='per_application', meta={'key': ['series_id'], 'only_with': 'int_payments_in_runs'}) }}

-- One row per series: a run of payments that is too long for chance. It says why one is a debt.
with payments as not materialized (
    select
        payments.*,
        pairs.pair_kind
    from {{ ref('bankdedup', 'int_payments_named') }} as payments
    left join {{ ref('bankdedup', 'int_payments_paired') }} as pairs using (application_id, payment_id)
),

members as (
    select
        *,
        sum(payments.amount) over (partition by application_id, runs.series_id, payments.posted_date) as day_total
    from {{ ref('bankdedup', 'int_payments_in_runs') }} as runs
    inner join payments using (application_id, payment_id)
),

grouped as (
    select
        application_id,
        series_id,
        account_id,
        currency,
        is_fixed,
        frequency,
        period_days,
        per_year,
        mode() within group (order by counterparty) as counterparty,
        string_to_array(mode() within group (order by array_to_string(words, ' ')), ' ') as words,
        -round(percentile_disc(0.5) within group (order by amount desc), max(scale(amount))) as amount,
        -percentile_disc(0.5) within group (order by day_total desc) as day_total,
        -sum(amount) as total,
        avg(dollars) as dollars,
        min(posted_date) as first_date,
        max(posted_date) as last_date,
        cast(count(*) as integer) as payment_count,
        cast(count(*) filter (where pair_kind = 'returned_payment') as integer) as bounced_count,
        count(distinct posted_date) as day_count,
        avg(cast(extract(isodow from posted_date) > 5 as integer)) > 0.15 as has_weekends,
        {{ mostly(reads_as('loan')) }} as reads_as_loan,
        {{ mostly(reads_as('lender')) }} as reads_as_lender,
        {{ mostly(reads_as('bill', 'purchase', 'bank_fee', 'nsf_fee', 'overdraft_fee')) }} as reads_as_bill,
        {{ mostly("pair_kind = 'repayment'") }} as repays_own_loan,
        case
            when {{ mostly('corrected_category is not null') }} then {{ mostly("corrected_category = 'debt_payment'") }}
        end as is_corrected_to_debt
    from members
    group by application_id, series_id, account_id, currency, is_fixed, frequency, period_days, per_year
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
    inner join accounts using (application_id, account_id)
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
    select distinct on (starts.application_id, starts.series_id)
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
        starts.application_id asc, starts.series_id asc,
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
    series_id,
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
    funded_amount
from judged
-- Short runs come about by chance, but the newest debt has the shortest.
where day_count >= case
    when debt_reason is not null and is_fixed then 2
    when frequency = 'monthly' or (is_fixed and frequency != 'daily') then 3
    else {{ var('min_series_payments') }}
end
