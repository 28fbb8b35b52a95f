{{ config(materialized='mirror', meta={
    'index': ['format'],
    'derived': ['stream_id', 'claim_id', 'row_key'],
    'newest_first': "synced_at desc nulls last, action, status = 'pending' nulls first, amount, booking_date, description",
    'faults': {
        'A row has no id or no account.': 'row_key is null',
        'A row has no amount or no date.':
            'not is_heading and action is null and (abs(amount) < 1e15 and booking_date is not null) is not true',
        'A row is dated before 1971 or after 2200.': "makes_claim and booking_date not between '1971-01-01' and '2200-01-01'",
        'A row has an unknown status. Map `status` to posted, pending or removed.':
            "makes_claim and action is null and status != 'pending' and (format, status) != ('finicity', 'shadow')",
        'A row has an unknown direction. Map `direction` to credit or debit.': "direction not in ('credit', 'debit')",
    },
}) }}

-- One row per row of the user's own tables, in the shape of a source table, and a heading per account or statement.
{% set staged_columns = [
    'application_id', 'source', 'stream_id', 'row_key', 'claim_id', 'external_id', 'replaces_id', 'action', 'status',
    'posted_date', 'purchase_date', 'listed_date', 'amount', 'currency', 'description', 'balance', 'confidence',
    'line_number', 'id_sequence', 'first_seen_at', 'last_seen_at', 'account_type',
] -%}
with fields as (
    select {{ typed_columns(own_field_types(), {}) }}
    where false
    {% for name, mapping in own_tables().items() -%}
    union all
    {{ own_source(name, mapping) }}
    {%- endfor %}
),

named as (
    select
        *,
        source || '-' || left(md5(application_id || source || coalesce(account_id, account_number, statement_id)), 10)
            as stream_id
    from fields
),

-- The user's own staging models, which have set their signs and statuses already.
staged as (
    select {{ staged_columns | join(', ') }}
    from (
        select
            {{ typed_columns(row_columns(), {}) }},
            cast(null as date) as posted_date,
            cast(null as bigint) as id_sequence
    ) as nothing
    where false
    {% for model_name in var('bankdedup_staging_models', []) -%}
    union all
    select {{ staged_columns | join(', ') }} from {{ ref(project_name, model_name) }}
    {% endfor %}
),

own_rows as (
    select
        application_id,
        format,
        source,
        stream_id,
        -- A statement's rows may be numbered from 1.
        {{ scoped_id(
            'application_id',
            "stream_id || concat(chr(30), statement_id) || case when is_heading then '' else chr(31) || id end",
        ) }} as row_key,
        cast(cast('x' || left(md5(concat(stream_id, statement_id)), 15) as bit(60)) as bigint) as claim_id,
        id as external_id,
        replaces_id,
        case
            when is_deleted or deleted_at is not null then 'remove'
            when lower(status) in ('removed', 'deleted', 'cancelled', 'canceled', 'declined', 'failed') then 'remove'
        end as action,
        case
            when is_pending then 'pending'
            when lower(status) not in ('posted', 'booked', 'active', 'settled', 'cleared') then lower(status)
        end as status,
        date as booking_date,
        purchase_date,
        -- A statement's row that is dated outside its period, such as by the day of purchase, still belongs to it.
        case
            when closing_balance is not null then nullif(least(greatest(date, period_start), period_end), date)
        end as listed_date,
        amount,
        case
            when lower(direction) in ('c', 'cr', 'crdt', 'in', 'deposit') then 'credit'
            when lower(direction) in ('d', 'dr', 'dbit', 'out', 'withdrawal') then 'debit'
            else lower(direction)
        end as direction,
        upper(currency) as currency,
        description,
        balance,
        confidence,
        line_number,
        cast(null as bigint) as id_sequence,
        cast(null as timestamptz) as stated_first_seen_at,
        cast('epoch' as timestamptz) as last_seen_at,
        synced_at,
        case
            when account_type in ('checking', 'savings', 'credit_card', 'loan') then account_type
            when account_type ~* 'loan|mortgage|equity|^auto|^student' then 'loan'
            when account_type ~* 'credit|^card' then 'credit_card'
            when account_type ~* 'saving|market|^cd$' then 'savings'
            when account_type ~* 'checking|current' then 'checking'
        end as account_type,
        account_id as account_key,
        account_number,
        account_name,
        institution,
        connection,
        statement_id,
        period_start,
        period_end,
        opening_balance,
        closing_balance,
        true as makes_claim,
        is_heading
    from named
    union all
    select
        application_id,
        'signed' as format,
        source,
        -- Two sources may use one name for their streams, such as the account's last digits.
        case when source = min(source) over same_name then stream_id else source || '-' || stream_id end as stream_id,
        case
            when source = min(source) over same_id then row_key
            else {{ scoped_id('application_id', 'source || row_key') }}
        end as row_key,
        claim_id,
        external_id,
        replaces_id,
        action,
        status,
        posted_date as booking_date,
        purchase_date,
        listed_date,
        amount,
        null as direction,
        currency,
        description,
        balance,
        confidence,
        line_number,
        id_sequence,
        first_seen_at as stated_first_seen_at,
        last_seen_at,
        last_seen_at as synced_at,
        account_type,
        stream_id as account_key,
        null as account_number,
        null as account_name,
        null as institution,
        null as connection,
        cast(claim_id as text) as statement_id,
        null as period_start,
        null as period_end,
        null as opening_balance,
        null as closing_balance,
        false as makes_claim,
        false as is_heading
    from staged
    window
        same_name as (partition by application_id, stream_id),
        same_id as (partition by application_id, stream_id, external_id)
)

select * from own_rows
where application_id is not null
