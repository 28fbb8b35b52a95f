-- One row per claim: what one delivery says about one account. Balances count money held as positive.
with claims as (
    select
        *,
        -- These formats state a card's or a loan's balance as the amount owed.
        case
            when format in ('plaid', 'finicity', 'mx', 'statement') then {{ owed_as_negative('1') }}
            else 1
        end as held_sign,
        regexp_replace(upper(account_number), '[ /_-]', '', 'g') as plain_number
    from {{ source('bankdedup', 'delivery_accounts') }}
)

select
    application_id,
    claim_id,
    coalesce(list_id, claim_id) as list_id,
    delivery_id,
    stream_id,
    format,
    coalesce(source, format) as source,
    connection,
    account_key,
    -- What follows the last run of masking characters.
    nullif(regexp_replace(plain_number, '^.*([^A-Z0-9]|XX|^X)', ''), '') as account_digits,
    plain_number ~ '^[A-Z0-9]{6,}$' and plain_number !~ 'XX|^X' as is_full_number,
    account_name,
    account_type,
    institution,
    nullif(upper(currency), 'XXX') as currency,
    as_of,
    coalesce(pull_date, cast(as_of at time zone 'UTC' as date)) as pull_date,
    period_start,
    period_end,
    {% for end in ['opening', 'closing'] -%}
    case
        when format = 'csv' then {{ by_column(end ~ '_balance', end ~ '_direction') }}
        else {{ signed(end ~ '_balance', end ~ '_direction', end ~ '_balance * held_sign') }}
    end as {{ end }}_balance,
    {% endfor -%}
    current_balance * held_sign as current_balance,
    current_balance_date,
    -- A person's own entries say nothing about what else happened.
    case when source = 'manual' then 'notice' else kind end as kind,
    format in ('plaid', 'finicity', 'mx', 'enable_banking', 'gocardless', 'simplefin', 'frollo') as is_feed,
    is_interim,
    is_correction,
    has_unique_ids,
    has_more,
    page_key,
    page_rows,
    total_rows,
    has_failed,
    fault,
    layout,
    row_count,
    first_row_date,
    last_row_date,
    has_running_balances
from claims
