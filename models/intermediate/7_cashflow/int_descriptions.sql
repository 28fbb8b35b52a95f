{{ config(materialized='per_application', meta={'key': ['account_id', 'description'], 'is_scratch': true}) }}

-- One row per account and description of a posted row, with what it says: the other party, its words, and the kinds of
-- pattern that it fits. Words and kinds are lists with spaces between.
with descriptions as (
    select distinct
        application_id,
        account_id,
        coalesce(description, '') as description
    from {{ ref('bankdedup', 'int_rows_matched') }}
    where status = 'posted'
),

-- Patterns are slow, so descriptions that differ only in a number or a reference are read once.
-- That cannot be done if some pattern looks for a certain digit.
wordings as (
    select
        application_id,
        case
            when (
                select bool_or(pattern ~ '\d(?![\d,]*})') from {{ ref('bankdedup', 'stg_policy__cashflow_patterns') }}
            ) then description
            else regexp_replace(translate(description, '123456789', '000000000'), '[A-Z0]*0[A-Z][A-Z0]*\M', '0', 'g')
        end as wording,
        account_id,
        description
    from descriptions
),

-- Fillers, references and separators become bars, so `WIRE IN ACME LLC REF 7X2` is `| | ACME | | |`.
barred as (
    select
        application_id,
        wording,
        array_agg(account_id) as account_ids,
        array_agg(description) as descriptions,
        {{ kinds_of('wording') }} as kinds,
        regexp_replace(
            translate(upper(wording), '.*#-_"+''', '       '),
            '[[:alpha:]]*\d\w*|[,/:;()=?]|\m(?:' || {{ pattern_of('filler') }} || ')\M', '|', 'gi'
        ) as plain
    from wordings
    group by application_id, wording
),

-- A name is the first run of other words, cut to three of them. A text with none stands for itself.
-- `distinct` makes Postgres work these out for each wording, and not again for each of its descriptions.
names as (
    select distinct
        application_id,
        account_ids,
        descriptions,
        substring(party.name from '^\S+(?: \S+){0,2}') as name,
        case
            when party.name is null
                then nullif(trim(regexp_replace(upper(wording), '\s*\S*\d\S*|\m(REF|CONF\w*)\M.*', '', 'g')), '')
        end as bare_text,
        nullif(array_to_string(array(
            select distinct word from unnest(string_to_array(replace(plain, '|', ' '), ' ')) as word
            where length(word) > 2
            order by word
        ), ' '), '') as words,
        'transfer' = any(kinds) as is_transfer,
        nullif(array_to_string(
            kinds || case when party.name ~* {{ pattern_of('lender') }} then 'lender' end, ' '
        ), '') as kinds
    from barred
    cross join regexp_replace(substring(plain from '[^| ]{2,}(?: +[^| ]+)*'), ' +', ' ', 'g') as party (name)
),

named as (
    select
        *,
        unnest(account_ids) as account_id,
        unnest(descriptions) as description
    from names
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
)

select
    application_id,
    account_id,
    named.description,
    coalesce(named.name, 'ACCOUNT ' || quoted.digits, named.bare_text) as counterparty,
    named.name is not null as has_name,
    named.words,
    named.kinds,
    quoted.digits as quoted_digits,
    (named.description ~ accounts.other_accounts_pattern) is true as names_own_account
from named
inner join accounts using (application_id, account_id)
cross join lateral (
    select case when named.is_transfer then substring(named.description from '(?:^|\D)(\d{4})\M') end as digits
) as quoted
