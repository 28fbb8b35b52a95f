-- One row per claim: what one delivery says about one account. Balances count money held as positive.
-- Each statement in the user's own tables is a claim too, and so is each account whose rows name no statement.
{% set stated = [
    'stream_id', 'format', 'source', 'connection', 'account_key', 'account_number', 'account_name', 'account_type',
    'institution', 'currency', 'period_start', 'period_end', 'opening_balance', 'closing_balance',
] -%}
with own_claims as (
    select
        application_id,
        claim_id,
        {% for column in stated -%}
        {% if column == 'currency' %}mode() within group (order by currency){% else %}max({{ column }}){% endif %}
            as {{ column }},
        {% endfor -%}
        max(synced_at) as synced_at,
        max(statement_id) is null as has_unique_ids,
        cast(count(*) filter (where not is_heading) as integer) as row_count,
        min(booking_date) filter (where action is null) as first_row_date,
        max(booking_date) filter (where action is null) as last_row_date,
        count(balance) filter (where line_number is not null) > 1 as has_running_balances
    from {{ ref('bankdedup', 'base_own__rows') }}
    where makes_claim and not (is_heading and action is not null)
    group by application_id, claim_id
    having bool_or(action is null)
),

claims as (
    select
        application_id,
        claim_id,
        {{ stated | join(', ') }},
        list_id,
        delivery_id,
        cast(delivery_id as text) as listing,
        as_of,
        pull_date,
        opening_direction,
        closing_direction,
        current_balance,
        current_balance_date,
        kind,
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
        has_open_signs,
        note,
        edits,
        pdf_producer,
        pdf_created_at,
        pdf_modified_at,
        row_count,
        first_row_date,
        last_row_date,
        has_running_balances
    from {{ source('bankdedup', 'delivery_accounts') }}
    union all
    select
        application_id,
        claim_id,
        {{ stated | join(', ') }},
        null as list_id,
        null as delivery_id,
        -- A login's accounts are side by side if they were synced on one day. An older one may have had its id changed.
        source || connection || coalesce(cast(cast(timezone('UTC', synced_at) as date) as text), '') as listing,
        coalesce(synced_at, timezone('UTC', cast(coalesce(period_end, last_row_date) as timestamp)), 'epoch') as as_of,
        coalesce(period_end + 1, last_row_date) as pull_date,
        null as opening_direction,
        null as closing_direction,
        null as current_balance,
        null as current_balance_date,
        'snapshot' as kind,
        false as is_interim,
        false as is_correction,
        has_unique_ids,
        false as has_more,
        null as page_key,
        null as page_rows,
        null as total_rows,
        false as has_failed,
        null as fault,
        null as layout,
        false as has_open_signs,
        null as note,
        null as edits,
        null as pdf_producer,
        null as pdf_created_at,
        null as pdf_modified_at,
        row_count,
        first_row_date,
        last_row_date,
        has_running_balances
    from own_claims
),

described as (
    select
        claims.*,
        formats.is_feed,
        formats.is_document,
        formats.is_table,
        case when formats.owed_is_positive then {{ owed_as_negative('1') }} else 1 end as held_sign,
        regexp_replace(upper(claims.account_number), '[ /_-]', '', 'g') as plain_number
    from claims
    left join {{ ref('bankdedup', 'source_formats') }} as formats on claims.format = formats.format
)

select
    application_id,
    claim_id,
    coalesce(list_id, claim_id) as list_id,
    delivery_id,
    stream_id as label,
    format,
    coalesce(source, format) as source,
    connection,
    -- Claims that share this were listed side by side by one login. A file may repeat a statement, as `<label>+2`.
    case when is_document is not true and stream_id not like '%+%' then listing || coalesce(connection, '') end
        as listing,
    account_key,
    -- What follows the last run of masking characters.
    nullif(regexp_replace(plain_number, '^.*([^A-Z0-9]|XX|^X)', ''), '') as account_digits,
    coalesce(plain_number ~ '^[A-Z0-9]{6,}$' and plain_number !~ 'XX|^X', false) as is_full_number,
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
        when is_table then {{ by_column(end ~ '_balance', end ~ '_direction') }}
        else {{ signed(end ~ '_balance', end ~ '_direction', end ~ '_balance * held_sign') }}
    end as {{ end }}_balance,
    {% endfor -%}
    current_balance * held_sign as current_balance,
    current_balance_date,
    -- A person's own entries say nothing about what else happened.
    case when source = 'manual' then 'notice' else kind end as kind,
    coalesce(is_feed, false) as is_feed,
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
    has_open_signs,
    note,
    edits,
    pdf_producer,
    pdf_created_at,
    pdf_modified_at,
    row_count,
    first_row_date,
    last_row_date,
    has_running_balances
from described
