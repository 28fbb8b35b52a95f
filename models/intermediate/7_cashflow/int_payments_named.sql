{{ config(materialized='per_application', meta={'key': ['payment_id'], 'is_scratch': true}) }}

-- One row per posted payment, with what its text says and any correction that a person made.
-- Every copy's text is read, since one source often says what another leaves out.
with posted as not materialized (
    select
        application_id,
        payment_id,
        transaction_id,
        is_first_choice,
        account_id,
        currency,
        posted_date,
        amount,
        amount > 0 as is_inflow,
        coalesce(description, '') as description,
        (review_reason = 'statement_only_deposit') is true as is_disputed
    from {{ ref('bankdedup', 'int_rows_matched') }}
    where status = 'posted'
),

copies as not materialized (
    select * from posted
    inner join {{ ref('bankdedup', 'int_descriptions') }} using (application_id, account_id, description)
),

other_copies as (
    select
        application_id,
        payment_id,
        string_agg(words, ' ') as words,
        string_agg(kinds, ' ') as kinds,
        bool_or(names_own_account) as names_own_account,
        bool_or(is_disputed) as is_disputed
    from copies
    where not is_first_choice
    group by application_id, payment_id
),

-- A correction of any copy holds for the payment. A row's comes before a counterparty's, and the latest counts.
corrections as (
    select distinct on (application_id, payment_id)
        application_id,
        payment_id,
        decision_id,
        category,
        is_of_row
    from (
        select
            application_id,
            posted.payment_id,
            of_row.decision_id,
            of_row.category,
            of_row.decided_at,
            transaction_id,
            true as is_of_row
        from posted
        inner join {{ ref('bankdedup', 'stg_people__category_corrections') }} as of_row
            using (application_id, transaction_id, is_inflow)
        union all
        select
            application_id,
            copies.payment_id,
            of_party.decision_id,
            of_party.category,
            of_party.decided_at,
            copies.transaction_id,
            false as is_of_row
        from copies
        inner join {{ ref('bankdedup', 'stg_people__category_corrections') }} as of_party
            using (application_id, counterparty, is_inflow)
    ) as corrected
    order by application_id asc, payment_id asc, is_of_row desc, decided_at desc, transaction_id asc
),

-- What looks large or round in dollars is a hundred times as much in yen.
scales as (
    select distinct
        unnest(string_to_array(currencies, ' ')) as currency,
        cast(units_per_dollar as numeric) as units_per_dollar,
        cast(10 ^ floor(log(units_per_dollar)) as numeric) as whole_unit
    from {{ ref('bankdedup', 'currency_scales') }}
)

select
    application_id,
    payment_id,
    copies.transaction_id,  -- For settling ties: unlike payment_id, it does not depend on the order of loading.
    copies.account_id,
    copies.posted_date,
    copies.has_name,
    copies.amount % coalesce(scales.whole_unit, 1) != 0 as has_cents,
    copies.amount % coalesce(5 * scales.whole_unit, 5) = 0 as is_round,
    copies.names_own_account or other_copies.names_own_account is true as names_own_account,
    copies.is_disputed or other_copies.is_disputed is true as is_disputed,
    corrections.is_of_row is true as is_row_corrected,
    currency,
    copies.amount,
    copies.counterparty,
    case
        when other_copies.words != coalesce(copies.words, '') then array(
            select distinct word
            from unnest(string_to_array(concat_ws(' ', copies.words, other_copies.words), ' ')) as word
            order by word
        )
        else string_to_array(coalesce(copies.words, ''), ' ')
    end as words,
    string_to_array(concat_ws(' ', copies.kinds, other_copies.kinds), ' ') as kinds,
    abs(coalesce(copies.amount / scales.units_per_dollar, copies.amount)) as dollars,
    copies.quoted_digits,
    corrections.decision_id,
    corrections.category as corrected_category
from copies
left join other_copies using (application_id, payment_id)
left join corrections using (application_id, payment_id)
left join scales using (currency)
where copies.is_first_choice
