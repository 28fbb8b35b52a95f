{# From version 1 to version 2. No stored row, id or decision changes. #}
{% macro migrate_to_version_2(raw) %}
    create table {{ raw }}.category_corrections (
        application_id text collate "C" not null,
        decision_id uuid not null default gen_random_uuid(),
        transaction_id uuid,
        counterparty text collate "C" check ((counterparty is null) != (transaction_id is null)),
        category text not null check (category in (
            'revenue', 'own_transfer', 'card_credit', 'financing', 'returned_deposit', 'returned_payment', 'refund',
            'fee', 'debt_payment', 'other'
        )),
        author text not null,
        note text,
        decided_at timestamptz not null default clock_timestamp(),
        undone_by text,
        undone_at timestamptz,
        primary key (application_id, decision_id)
    );

    alter table {{ raw }}.schema_version
        drop column seed_digest,
        add column release text,  -- Of bankdedup, and the dbt project, that last built the models.
        add column project text,
        add column default_seeds text [],  -- The rest is the command line's record of its last build.
        add column loaded_seeds jsonb not null default '{}',
        add column deployed_digest text;
    update {{ raw }}.schema_version set version = 2;

    -- What the package has made, and so may replace, erase from and grant on.
    create table {{ raw }}.built_relations (
        schema_name text not null,
        relation_name text not null,
        kind "char" not null,  -- As in pg_class.relkind.
        rule_digest text,  -- Of a view's deployed definition, if stored results depend on it.
        primary key (schema_name, relation_name)
    );

    alter table {{ raw }}.applications drop column analysed_policy;
    alter table {{ raw }}.applications rename column stored_policy to rules_digest;
    alter table {{ raw }}.applications
        add column own_rows_digest numeric,  -- Of its rows in the user's own tables, when they were last copied.
        add column own_rows_fault text,
        add column source_digest numeric,  -- Of its rows in these tables. Only where there are no triggers.
        add column refresh_fault text;
    update {{ raw }}.applications set rules_digest = null;
    insert into {{ raw }}.applications (application_id)
    select application_id from {{ raw }}.source_rows where not is_noticed
    union
    select application_id from {{ raw }}.delivery_accounts where not is_noticed
    on conflict do nothing;

    -- One statement stores a batch, so its deliveries share a time, and so do its rows.
    alter table {{ raw }}.delivery_log alter column loaded_at set default statement_timestamp();
    alter table {{ raw }}.source_rows add column loaded_at timestamptz not null default '-infinity';
    alter table {{ raw }}.source_rows alter column loaded_at set default statement_timestamp();

    alter table {{ raw }}.delivery_accounts add column has_open_signs boolean not null default false;
    alter table {{ raw }}.delivery_accounts
        add column note text,
        add column edits text,
        add column pdf_producer text,
        add column pdf_created_at timestamptz,
        add column pdf_modified_at timestamptz;
    alter table {{ raw }}.account_rules drop constraint account_rules_rule_check;
    alter table {{ raw }}.account_rules add constraint has_known_rule
    check (rule in ('link', 'separate', 'move', 'flip_sign', 'keep_sign'));
    alter table {{ raw }}.decisions add column facts text;  -- What a review item said when it was accepted.
    alter table {{ raw }}.decisions add column item jsonb;  -- Its kind, stream, days and money then, for the log.
    alter table {{ raw }}.account_rules add column note text;

    create table {{ raw }}.account_details (
        application_id text collate "C" not null,
        stream_id text collate "C" not null,
        decided_at timestamptz not null default now(),
        account_name text,
        account_type text check (account_type in ('checking', 'savings', 'credit_card', 'loan')),
        author text not null,
        note text,
        primary key (application_id, stream_id, decided_at)
    );

    if found_version = 1 then
        {{ bankdedup.retire_version_1_models(raw) }}
    end if;
{% endmacro %}
