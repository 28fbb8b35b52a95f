{{ config(materialized='per_application', meta={'key': ['payment_id'], 'only_with': 'int_payments_two_way'}) }}

-- One row per payment that is half of a pair: money in, and an equal payment out that accounts for it.
-- Equal amounts may be chance, so each kind of pair asks for more. A payment is in one pair at most.
{% set transfer_days, reversal_days = var('max_transfer_days'), var('max_reversal_days') -%}
{% set return_days = var('max_unworded_return_days') -%}
with payments as not materialized (
    select
        *,
        -- Two unrelated payments seldom share an amount of some size that is not round.
        dollars >= {{ var('min_telling_dollars') }} and has_cents as has_telling_cents,
        dollars >= {{ var('min_telling_dollars') }} and not is_round as is_uneven,
        case when has_name then split_part(counterparty, ' ', 1) end as first_word,
        {{ reads_as('transfer', 'own_account', 'card_payment') }} as is_transfer,
        {{ reads_as('bounce', 'reversal', 'refund', 'returned_deposit') }} as is_undoing,
        {{ reads_as('bounce') }} as is_bounce,
        {{ reads_as('refund') }} as is_refund,
        {{ reads_as('bank_fee', 'nsf_fee', 'overdraft_fee') }} as is_fee,
        {{ reads_as('purchase') }} as is_purchase,
        {{ reads_as('bill', 'purchase', 'loan') }} as is_spending,
        {{ reads_as('income') }} as is_income,
        has_name or {{ reads_as('payment_network') }} as is_to_other,
        count(*) over (partition by application_id, account_id, amount) as equal_count,
        -- Only near days are compared, and a day's equal rows a few at a time, so that the work stays linear.
        -- An amount that occurs a thousand times is compared more narrowly still.
        (posted_date - date '1900-01-01') / case
            when is_crowded then {{ transfer_days }}
            else greatest({{ transfer_days }}, {{ reversal_days }}, {{ return_days }})
        end as period,
        (row_number() over (partition by application_id, account_id, amount, posted_date order by transaction_id) - 1)
        / case when is_crowded then 1 else 4 end as batch
    from {{ ref('bankdedup', 'int_payments_two_way') }}
),

credits as (
    select
        *,
        unnest(array[period - 1, period, period + 1]) as near_period
    from payments
    where amount > 0
),

equals as (
    select
        application_id,
        credits.payment_id as credit_id,
        debits.payment_id as debit_id,
        credits.transaction_id as credit_order,
        debits.transaction_id as debit_order,
        credits.account_id,
        credits.counterparty,
        credits.party_count,
        credits.has_name,
        size,
        abs(days_later) as days_apart,
        shares_name or names_account as is_named,
        -- In one account, money goes back the way that it came.
        case
            when credits.account_id != debits.account_id then null
            when credits.is_undoing then case
                when days_later not between -{{ transfer_days }} and {{ reversal_days }} then null
                when credits.is_refund or credits.is_on_debt or debits.is_fee or debits.is_purchase then 'refund'
                when credits.is_bounce or days_later <= {{ transfer_days }} then 'returned_payment'
                else 'refund'
            end
            when debits.is_fee then null
            when debits.is_undoing
                then case when -days_later between 0 and {{ reversal_days }} then 'returned_deposit' end
            -- From here on no word says so. One of a run of equal payments comes straight back:
            when
                days_later between 0 and {{ transfer_days }} and debits.equal_count > 2 * credits.equal_count
                and (debits.is_uneven or (shares_name and not credits.is_transfer))
                and not debits.is_on_debt and not debits.is_purchase
                then 'returned_payment'
            when credits.is_income then null
            when days_later between 0 and {{ reversal_days }} and shares_name then 'refund'
            -- A deposit leaves again to the cent, and not to anyone whom the applicant is used to paying.
            when
                -days_later between 0 and {{ return_days }} and debits.has_telling_cents and debits.equal_count = 1
                and debits.party_count <= {{ 2 * var('max_funder_deposits') }}
                and not debits.is_on_debt and not debits.is_transfer and not debits.is_spending
                then 'returned_deposit'
        end as return_kind,
        credits.is_undoing or debits.is_undoing as is_worded_return,
        -- Between two accounts, a processor's payout may say `transfer` too, so words alone are not always enough.
        case
            when credits.account_id = debits.account_id or abs(days_later) > {{ transfer_days }} then null
            when credits.is_on_debt then case
                when credits.is_refund or debits.is_purchase then null
                when credits.is_transfer or debits.is_transfer then 'sure'
                when debits.has_telling_cents and not debits.is_on_debt then 'sure'
                else 'bare'
            end
            when names_account then 'sure'
            when credits.is_income then null
            when not debits.is_transfer and (debits.is_on_debt or debits.is_spending) then null
            when not credits.has_name and (debits.is_transfer or (credits.is_transfer and not debits.is_to_other))
                then 'sure'
            when debits.is_transfer or debits.has_telling_cents or shares_name then 'likely'
            else 'bare'
        end as transfer_evidence,
        case
            when debits.is_on_debt and not credits.is_on_debt then 'draw'
            when credits.is_on_loan and not debits.is_on_debt then 'repayment'
            else 'transfer'
        end as transfer_kind
    from credits
    inner join payments as debits using (application_id, currency, size, batch)
    cross join lateral (
        select
            credits.posted_date - debits.posted_date as days_later,
            -- The first word alone may be one of the bank's that no filler knows.
            (debits.first_word = any(credits.words)) is true
            and (credits.words <@ debits.words or debits.words <@ credits.words) as shares_name,
            credits.names_own_account or debits.names_own_account as names_account
    ) as facts
    where debits.amount < 0 and credits.near_period = debits.period
),

numbered as (
    select
        *,
        row_number() over (partition by application_id, credit_id order by transfer_evidence) = 1
        and transfer_evidence is not null as is_first_mirror
    from equals
    where return_kind is not null or transfer_evidence is not null
),

-- The share of a payer's deposits that have an equal payment out of another account. A customer's is next to none.
weighed as (
    select
        *,
        cast(count(*) filter (where is_first_mirror) over payer as numeric) / party_count as mirrored_share,
        min(size) filter (where is_first_mirror) over payer != max(size) filter (where is_first_mirror) over payer
        as has_many_sizes
    from numbered
    window payer as (partition by application_id, account_id, counterparty)
),

candidates as (
    select
        *,
        case
            when transfer_evidence = 'sure' or (return_kind is not null and is_worded_return) then 1
            when transfer_evidence = 'likely' and mirrored_share >= 0.5 then 2
            -- A wage into one account and a rent out of another can be equal each month, but not in several sizes.
            when transfer_evidence = 'bare' and mirrored_share >= 0.8 and has_many_sizes then 3
            when return_kind is not null then 4
        end as doubt
    from weighed
),

-- Two rows pair when each is the other's first choice, or else each the other's second, and so on.
ranked as (
    select
        *,
        row_number() over (
            partition by application_id, credit_id order by doubt asc, is_named desc, days_apart asc, debit_order asc
        ) as choice,
        row_number() over (
            partition by application_id, debit_id order by doubt asc, is_named desc, days_apart asc, credit_order asc
        ) as debits_choice
    from candidates
    where doubt is not null
),

pairs as (
    select
        *,
        choice = min(choice) over (partition by application_id, credit_id)
        and choice = min(choice) over (partition by application_id, debit_id) as is_best
    from ranked
    where choice = debits_choice
)

select
    application_id,
    unnest(array[credit_id, debit_id]) as payment_id,
    unnest(array[debit_id, credit_id]) as paired_payment_id,
    coalesce(return_kind, transfer_kind) as pair_kind
from pairs
where is_best
