{{ config(materialized='per_application', meta={'key': ['payment_id']}) }}

-- One row per posted payment, with its category and the rule that gave it. The first rule that fits decides.
with series as not materialized (
    select * from {{ ref('bankdedup', 'int_payment_series') }}
),

members as (
    select
        application_id,
        runs.payment_id,
        series_id,
        series.debt_reason
    from series
    inner join {{ ref('bankdedup', 'int_payments_in_runs') }} as runs using (application_id, series_id)
),

fundings as (
    select distinct on (application_id, funding_payment_id)
        application_id,
        funding_payment_id as payment_id,
        series_id
    from series
    where funding_payment_id is not null
    order by application_id asc, funding_payment_id asc, series_id asc
),

creditors as (
    select
        application_id,
        counterparty,
        min(amount) as instalment,
        string_to_array(string_agg(array_to_string(words, ' '), ' '), ' ') as creditor_words
    from series
    where debt_reason is not null
    group by application_id, counterparty
),

accounts as (
    select
        application_id,
        account_id,
        bool_or(is_debt) as is_debt_account
    from {{ ref('bankdedup', 'int_account_calendar') }}
    group by application_id, account_id
),

payments as not materialized (
    select
        *,
        coalesce(counterparty, '') as party,
        coalesce(quoted_digits, '') as quoted
    from {{ ref('bankdedup', 'int_payments_named') }}
    left join {{ ref('bankdedup', 'int_payments_paired') }} using (application_id, payment_id)
),

totals as (
    select
        application_id,
        party,
        words,
        currency,
        quoted,
        count(*) as payment_count,
        count(*) filter (where amount < 0) as out_count,
        count(*) filter (where amount > 0) as in_count,
        count(*) filter (where amount > 0 and pair_kind is null) as unpaired_in_count,
        count(*) filter (where amount > 0 and pair_kind = 'transfer') as transfer_in_count,
        -sum(amount) filter (where amount < 0) as total_out,
        sum(amount) filter (where amount > 0) as total_in,
        bool_and(is_round) as are_round
    from payments
    group by application_id, party, words, currency, quoted
),

habits as (
    select
        application_id,
        party,
        words,
        currency,
        quoted,
        sum(unpaired_in_count) over first_word <= {{ var('max_funder_deposits') }} as is_rare_payer,
        sum(total_out) over same_words >= 4 * sum(total_in) over same_words and sum(out_count) over same_words > 2
        as is_supplier,
        sum(transfer_in_count) over same_words * 2 >= sum(in_count) over same_words as is_usually_transfer,
        quoted != '' and sum(payment_count) over same_digits > 1 and bool_and(are_round) over same_digits
        as has_round_habit
    from totals
    window
        -- A reference in letters can follow a short name, and would make each of a regular payer's rows look new.
        first_word as (partition by application_id, split_part(party, ' ', 1)),
        -- All of the words, since a name may be one of the bank's words that no filler knows.
        same_words as (partition by application_id, party, words, currency),
        same_digits as (partition by application_id, party, currency, quoted)
),

facts as (
    select
        payments.*,
        accounts.is_debt_account,
        coalesce(members.series_id, fundings.series_id) as series_id,
        members.debt_reason,
        fundings.series_id is not null as is_funding,
        case when payments.words <@ creditors.creditor_words then creditors.instalment end as instalment,
        habits.is_rare_payer,
        habits.is_supplier,
        habits.is_usually_transfer,
        -- The other account, or that month of it, may not have been delivered.
        case
            when {{ reads_as('own_account') }} then 'wording'
            when not {{ reads_as('transfer') }} then null
            when names_own_account then 'names_account'
            when {{ reads_as('payment_network') }} then null
            when (is_round and not has_name) or habits.has_round_habit then 'names_nobody'
        end as transfer_reason
    from payments
    inner join accounts using (application_id, account_id)
    left join habits using (application_id, party, words, currency, quoted)
    left join members using (application_id, payment_id)
    left join fundings using (application_id, payment_id)
    left join creditors using (application_id, counterparty)
),

-- The `limit` makes Postgres rule once, and not again for each column below.
ruled as (
    select * from facts
    cross join lateral (
        select case
            when is_disputed then array['disputed', 'statement_only_deposit']
            when is_row_corrected then array[corrected_category, 'decision']
            when pair_kind in ('returned_deposit', 'returned_payment') then array[pair_kind, 'paired']
            when corrected_category is not null then array[corrected_category, 'decision']
            when amount > 0 then case
                when pair_kind = 'refund' then array['refund', 'paired']
                when pair_kind = 'draw' then array['financing', 'paired']
                when pair_kind is not null then array['own_transfer', 'paired']
                when is_debt_account then array['card_credit', 'debt_account']
                when is_funding then array['financing', 'funds_series']
                when {{ reads_as('refund') }} then array['refund', 'wording']
                when {{ reads_as('bounce') }} then array['returned_payment', 'wording']
                when {{ reads_as('reversal') }} then array['refund', 'wording']
                when {{ reads_as('not_income') }} then array['other', 'wording']
                when {{ reads_as('loan') }} and not {{ reads_as('income') }} then array['financing', 'wording']
                when is_rare_payer and has_name and amount >= instalment * {{ var('min_funding_multiple') }}
                    then array['financing', 'from_creditor']
                when {{ reads_as('income') }} then array['revenue', 'default']
                when is_rare_payer and {{ reads_as('lender') }} and dollars >= {{ var('min_funding_dollars') }}
                    then array['financing', 'lender_name']
                when transfer_reason is not null then array['own_transfer', transfer_reason]
                when is_usually_transfer and (has_name or names_own_account)
                    then array['own_transfer', 'usually_paired']
                when is_supplier and has_name then array['refund', 'from_supplier']
                else array['revenue', 'default']
            end
            when pair_kind = 'repayment' then array['debt_payment', 'paired']
            when pair_kind in ('transfer', 'draw') then array['own_transfer', 'paired']
            when {{ reads_as('bank_fee', 'nsf_fee', 'overdraft_fee') }} then array['fee', 'wording']
            when debt_reason is not null then array['debt_payment', debt_reason]
            when is_debt_account then array['other', 'default']
            when {{ reads_as('returned_deposit') }} then array['returned_deposit', 'wording']
            when {{ reads_as('loan') }} then array['debt_payment', 'wording']
            when transfer_reason is not null then array['own_transfer', transfer_reason]
            else array['other', 'default']
        end as ruling
        limit 1  -- noqa: AM09
    ) as rules
)

select
    application_id,
    payment_id,
    counterparty,
    ruling[1] as category,
    ruling[2] as reason,
    case when ruling[2] = 'decision' then decision_id end as decision_id,
    paired_payment_id,
    series_id,
    case
        when ruling[1] != 'fee' or amount > 0 then null
        when {{ reads_as('overdraft_fee') }} then 'overdraft'
        when {{ reads_as('nsf_fee') }} then 'nsf'
    end as fee_kind,
    -- One cheque of a larger deposit bounces alone. With no deposit to take out, the return itself comes off revenue.
    ruling[1] = 'revenue' or (ruling[1] = 'returned_deposit' and amount < 0 and paired_payment_id is null)
    as is_in_revenue
from ruled
