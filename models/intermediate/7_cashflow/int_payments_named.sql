{{ config(materialized='per_application', meta={'key': ['payment_id']}) }}

-- One row per posted payment, with what its text says: the other party, the kinds of pattern that it fits, and any
-- correction that a person made. Every copy's text is read, since one source often says what another leaves out.
with posted as not materialized (
    select
        *,
        coalesce(description, '') as full_text
    from {{ ref('bankdedup', 'int_rows_matched') }}
    where status = 'posted'
),

-- Patterns are slow, so texts that differ only in a number or a reference are read once.
-- That cannot be done if some pattern looks for a certain digit.
wordings as (
    select
        application_id,
        full_text,
        case
            when (
                select bool_or(pattern ~ '\d(?![\d,]*})') from {{ ref('bankdedup', 'stg_policy__cashflow_patterns') }}
            ) then full_text
            else regexp_replace(translate(full_text, '123456789', '000000000'), '[A-Z0]*0[A-Z][A-Z0]*\M', '0', 'g')
        end as wording
    from posted
    group by application_id, full_text
),

-- Fillers, references and separators become bars, so `WIRE IN ACME LLC REF 7X2` is `| | ACME | | |`.
texts as (
    select
        application_id,
        wording,
        array_agg(full_text) as full_texts,
        {{ kinds_of('wording') }} as kinds,
        regexp_replace(
            translate(upper(wording), '.*#-_"+''', '       '),
            '[[:alpha:]]*\d\w*|[,/:;()=?]|\m(?:' || {{ pattern_of('filler') }} || ')\M', '|', 'gi'
        ) as plain
    from wordings
    group by application_id, wording
),

-- A name is the first run of other words, cut to three of them. A text with none stands for itself.
names as (
    select distinct
        application_id,
        full_texts,
        substring(party.name from '^\S+(?: \S+){0,2}') as name,
        trim(regexp_replace(upper(wording), '\s*\S*\d\S*|\m(REF|CONF\w*)\M.*', '', 'g')) as bare_text,
        replace(plain, '|', ' ') as words,
        'transfer' = any(kinds) as is_transfer,
        array_to_string(kinds || case when party.name ~* {{ pattern_of('lender') }} then 'lender' end, ' ') as kinds
    from texts
    cross join regexp_replace(substring(plain from '[^| ]{2,}(?: +[^| ]+)*'), ' +', ' ', 'g') as party (name)
),

texts_named as (
    select
        application_id,
        unnest(full_texts) as full_text,
        name,
        bare_text,
        words,
        is_transfer,
        kinds
    from names
),

-- What looks large or round in dollars is a hundred times as much in yen.
scales as (
    select distinct
        unnest(string_to_array(currencies, ' ')) as currency,
        cast(units_per_dollar as numeric) as units_per_dollar,
        cast(10 ^ floor(log(units_per_dollar)) as numeric) as whole_unit
    from {{ ref('bankdedup', 'currency_scales') }}
),

accounts as (
    select
        application_id,
        account_id,
        string_agg(max(substring(account_digits from '\d{4}$')) || '\M', '|') over (
            partition by application_id rows between unbounded preceding and unbounded following exclude current row
        ) as other_accounts_pattern
    from {{ ref('bankdedup', 'int_streams') }}
    group by application_id, account_id
),

copies as (
    select
        posted.*,
        names.name is not null as has_name,
        coalesce(names.name, 'ACCOUNT ' || quoted.digits, nullif(names.bare_text, '')) as counterparty,
        quoted.digits as quoted_digits,
        names.words,
        names.kinds,
        (posted.description ~ accounts.other_accounts_pattern) is true as names_own_account
    from posted
    inner join texts_named as names using (application_id, full_text)
    inner join accounts using (application_id, account_id)
    cross join lateral (
        select case when names.is_transfer then substring(posted.description from '(?:^|\D)(\d{4})\M') end as digits
    ) as quoted
),

payments as (
    select
        copies.application_id,
        copies.payment_id,
        copies.transaction_id,
        copies.is_first_choice,
        copies.account_id,
        copies.currency,
        copies.posted_date,
        copies.amount,
        copies.counterparty,
        copies.has_name,
        copies.quoted_digits,
        string_agg(copies.words, ' ') over payment as words,
        string_agg(copies.kinds, ' ') over payment as kinds,
        bool_or(copies.names_own_account) over payment as names_own_account,
        bool_or(copies.review_reason = 'statement_only_deposit') over payment is true as is_disputed,
        first_value(coalesce(of_row.decision_id, of_party.decision_id)) over payment as decision_id,
        first_value(coalesce(of_row.category, of_party.category)) over payment as corrected_category,
        first_value(of_row.category is not null) over payment as is_row_corrected
    from copies
    left join {{ ref('bankdedup', 'stg_people__category_corrections') }} as of_row
        on copies.application_id = of_row.application_id and copies.transaction_id = of_row.transaction_id
        and (copies.amount > 0) = of_row.is_inflow
    left join {{ ref('bankdedup', 'stg_people__category_corrections') }} as of_party
        on copies.application_id = of_party.application_id and copies.counterparty = of_party.counterparty
        and (copies.amount > 0) = of_party.is_inflow
    window payment as (
        partition by copies.application_id, copies.payment_id
        order by of_row.decided_at desc nulls last, of_party.decided_at desc nulls last, copies.transaction_id asc
        rows between unbounded preceding and unbounded following
    )
)

select
    application_id,
    payment_id,
    transaction_id,  -- For settling ties: unlike payment_id, it does not depend on the order of loading.
    account_id,
    currency,
    posted_date,
    amount,
    abs(amount) / coalesce(units_per_dollar, 1) as dollars,
    amount % coalesce(whole_unit, 1) != 0 as has_cents,
    amount % (5 * coalesce(whole_unit, 1)) = 0 as is_round,
    counterparty,
    has_name,
    array(
        select distinct word from unnest(string_to_array(words, ' ')) as word
        where length(word) > 2
        order by word
    ) as words,
    array_remove(string_to_array(kinds, ' '), '') as kinds,
    quoted_digits,
    names_own_account,
    is_disputed,
    decision_id,
    corrected_category,
    is_row_corrected
from payments
left join scales using (currency)
where is_first_choice
