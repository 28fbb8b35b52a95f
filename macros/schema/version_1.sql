{# The source tables. Every key starts with application_id, since no query crosses applications. #}
{% macro create_version_1(raw) %}
    create schema if not exists {{ raw }};

    create table {{ raw }}.schema_version (version integer not null, code_digest text, seed_digest text);
    insert into {{ raw }}.schema_version values (1);

    -- Writers lock their application's row, so one application changes at a time and others go on beside it.
    create table {{ raw }}.applications (
        application_id text collate "C" primary key,
        id_prefix text generated always as (substr(md5(application_id), 1, 8)) stored,
        changed_at timestamptz not null default now(),
        analysed_policy text,  -- Null from a change until its findings are worked out again.
        stored_policy text,  -- Null from a change until its stored copy is refreshed.
        stored_at timestamptz
    );

    create table {{ raw }}.delivery_log (
        application_id text collate "C" not null,
        delivery_id uuid not null,
        file_name text not null,
        format text not null,
        source text not null,
        hints jsonb not null default '{}',
        sha256 text,
        size_bytes bigint,
        loaded_at timestamptz not null default clock_timestamp(),
        primary key (application_id, delivery_id)
    );

    create table {{ raw }}.delivery_files (
        application_id text collate "C" not null,
        delivery_id uuid not null,
        part_number integer not null,
        content bytea not null,  -- Compressed with Zstandard.
        primary key (application_id, delivery_id, part_number)
    );
    alter table {{ raw }}.delivery_files alter column content set storage external;

    create table {{ raw }}.delivery_accounts (
        application_id text collate "C" not null,
        claim_id bigint not null,
        list_id bigint,  -- Shared by claims that are parts of one list, such as an account named twice in a report.
        delivery_id uuid,
        stream_id text collate "C" not null,
        format text not null,
        source text,
        connection text,
        account_key text,
        account_number text,
        account_name text,
        account_type text check (account_type in ('checking', 'savings', 'credit_card', 'loan')),
        institution text,
        currency text,
        as_of timestamptz not null default now(),
        pull_date date,
        period_start date,
        period_end date,
        opening_balance numeric,
        opening_direction text check (opening_direction in ('credit', 'debit')),
        closing_balance numeric,
        closing_direction text check (closing_direction in ('credit', 'debit')),
        current_balance numeric,
        current_balance_date date,
        kind text not null default 'snapshot' check (kind in ('snapshot', 'sync', 'notice')),
        is_interim boolean not null default false,
        is_correction boolean not null default false,
        has_unique_ids boolean not null default false,
        has_more boolean not null default false,
        page_key text,
        page_rows integer,
        total_rows integer,
        has_failed boolean not null default false,
        fault text,
        layout text,
        row_count integer,
        first_row_date date,
        last_row_date date,
        has_running_balances boolean not null default false,
        is_noticed boolean not null default false,
        primary key (application_id, claim_id)
    );
    create index on {{ raw }}.delivery_accounts (application_id) where not is_noticed;

    -- One row per distinct version of a source's row, as the source wrote it.
    create table {{ raw }}.source_rows (
        application_id text collate "C" not null,
        format text not null,
        stream_id text collate "C" not null,
        source text,
        account_type text,
        external_id text collate "C",
        status text,
        action text,
        booking_date date,
        purchase_date date,
        value_date date,
        listed_date date,
        occurrence integer not null default 1,
        line_number integer,
        amount numeric,
        direction text,
        currency text collate "C",
        description text collate "C",
        balance numeric,
        balance_direction text,
        confidence numeric,
        replaces_id text collate "C",
        remittance text,
        batch_key bigint,
        first_seen_at timestamptz not null default clock_timestamp(),
        last_seen_at timestamptz not null default clock_timestamp(),
        claim_id bigint,
        delivery_id uuid,
        earlier_claim_ids bigint [],
        earlier_line_numbers integer [],
        is_noticed boolean not null default false,
        -- The first fingerprint names the row: by its id, or else by its content.
        row_key uuid not null generated always as (
            {% set content = bankdedup.fingerprint_text(
                dates=['coalesce(booking_date, value_date, purchase_date)', 'listed_date'],
                numbers=['amount'],
                texts=['batch_key::text', 'currency', 'direction', 'status', 'coalesce(remittance, description)'],
            ) %}
            {{ bankdedup.scoped_id(
                'application_id',
                'stream_id || chr(31) || coalesce(external_id, ' ~ content ~ ') || chr(31) || occurrence::text',
            ) }}
        ) stored,
        -- The second tells versions of a row apart, and names a different payment whose first one collides.
        fingerprint uuid not null generated always as (
            md5({{ bankdedup.fingerprint_text(
                dates=['booking_date', 'purchase_date', 'value_date', 'listed_date'],
                numbers=['amount', 'balance', 'confidence'],
                texts=[
                    'stream_id', 'account_type', 'external_id', 'status', 'action', 'direction', 'currency',
                    'description', 'balance_direction', 'replaces_id', 'remittance', 'batch_key::text', 'occurrence::text',
                ],
            ) }})::uuid
        ) stored,
        primary key (application_id, fingerprint, format),
        constraint has_amount_and_date check (
            case
                when action = 'remove' then external_id is not null
                else coalesce(abs(amount) < 1e15, false) and coalesce(booking_date, value_date, purchase_date) is not null
            end
        ),
        constraint has_known_direction check (direction in ('credit', 'debit'))
    ) partition by list (format);
    -- Rows from a plain insert, until a build has noticed them.
    create index on {{ raw }}.source_rows (application_id) where not is_noticed;

    create table {{ raw }}.account_rules (
        application_id text collate "C" not null,
        stream_id text collate "C" not null,
        other_stream_id text collate "C" not null default '',  -- Empty in a rule about one stream's sign.
        rule text not null check (rule in ('link', 'separate', 'flip_sign', 'keep_sign')),
        author text not null,
        decided_at timestamptz not null default now(),
        primary key (application_id, stream_id, other_stream_id)
    );

    create table {{ raw }}.roster_feeds (
        application_id text collate "C" not null,
        source text not null,
        max_new_rows integer not null default 200 check (max_new_rows >= 0),
        primary key (application_id, source)
    );

    create table {{ raw }}.roster_accounts (
        application_id text collate "C" not null,
        source text not null,
        account text not null,
        standing text not null check (standing in ('expected', 'excluded')),
        primary key (application_id, source, account)
    );

    create table {{ raw }}.decisions (
        application_id text collate "C" not null,
        decision_id uuid not null default gen_random_uuid(),
        subject_id uuid not null,  -- A transaction, or for `accept` a review item.
        decision text not null check (decision in ('duplicate_of', 'distinct', 'exclude', 'accept')),
        target_id uuid check ((target_id is not null) = (decision = 'duplicate_of') and target_id <> subject_id),
        author text not null,
        note text,
        decided_at timestamptz not null default clock_timestamp(),
        undone_by text,
        undone_at timestamptz,
        primary key (application_id, decision_id)
    );
{% endmacro %}

{# Values joined by the unit separator, in a spelling that no setting can change. #}
{% macro fingerprint_text(dates, numbers, texts) -%}
    {%- set parts = [] -%}
    {%- for value in dates %}{% do parts.append("(" ~ value ~ " - date '2000-01-01')::text") %}{% endfor -%}
    {%- for value in numbers %}{% do parts.append("trim_scale(" ~ value ~ ")::text") %}{% endfor -%}
    {%- for value in parts + texts -%}
        coalesce({{ value }} || chr(31), chr(31)){{ " || " if not loop.last }}
    {%- endfor -%}
{%- endmacro %}
