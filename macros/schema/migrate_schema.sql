{# The version of the stored format. Raise it with each migration. The Python runner reads it from here. #}
{% macro schema_version() %}2{% endmacro %}

{# As in pyproject.toml. An older release does not build over a newer one, even of the same format. #}
{% macro release() %}0.2.0{% endmacro %}

{% macro raw_schema() %}"{{ target.schema }}_raw"{% endmacro %}

{# Brings the source tables to this version, in one transaction, and gives each declared row table a partition. #}
{% macro migrate_schema() %}
    {% set raw = bankdedup.raw_schema() %}
    do $migrate$
    declare
        found_version integer := 0;
    begin
        perform pg_advisory_xact_lock(hashtext('{{ raw }}'));
        {{ bankdedup.one_connection_per_worker() }}
        -- Another tool's table of that name is left alone, and makes the `create table` below fail.
        if exists (
            select from pg_attribute where attrelid = to_regclass('{{ raw }}.schema_version') and attname = 'code_digest'
        ) then
            {{ bankdedup.refuse_newer_version() }}
            select version into found_version from {{ raw }}.schema_version;
        end if;
        if found_version < 1 then
            {{ bankdedup.create_version_1(raw) }}
            -- Set by the command line, which keeps the models up to date only in a database that it made.
            update {{ raw }}.schema_version set code_digest = nullif('{{ env_var("BANKDEDUP_CODE_DIGEST", "") }}', '');
        end if;
        if found_version < 2 then
            {{ bankdedup.migrate_to_version_2(raw) }}
        end if;
        {% if flags.WHICH in ('build', 'run') %}
            update {{ raw }}.schema_version set release = '{{ bankdedup.release() }}', project = '{{ project_name }}'
                {{- ', code_digest = null' if not env_var('BANKDEDUP_CODE_DIGEST', '') }};
        {% endif %}
        {% for table in bankdedup.source_tables() if table.config.meta.get('format') %}
            if not exists (select from pg_inherits where inhrelid = to_regclass('{{ raw }}.{{ table.identifier }}')) then
                create table {{ raw }}.{{ table.identifier }} partition of {{ raw }}.source_rows
                (format default '{{ table.config.meta.format }}') for values in ('{{ table.config.meta.format }}');
            end if;
        {% endfor %}
        {% for table in bankdedup.source_tables() if not table.config.meta.get('format') %}
            {{ bankdedup.register(table.schema, table.identifier, 'p' if table.identifier == 'source_rows' else 'r') }}
        {% endfor %}
    end
    $migrate$;
    {{ bankdedup.distribute_tables() }}
{% endmacro %}

{# For a plpgsql block. Each model and seed asks too, since by default dbt goes on after on-run-start has failed. #}
{% macro refuse_newer_version() %}
    {% set found = '(select version from ' ~ bankdedup.raw_schema() ~ '.schema_version)' %}
    if {{ found }} > {{ bankdedup.schema_version() }} then
        raise exception 'The database has format version %, and this bankdedup reads up to version %. Upgrade bankdedup.',
            {{ found }}, {{ bankdedup.schema_version() }};
    end if;
    {# Through JSON, since version 1 has no such column. #}
    {% set release = "(select to_jsonb(state) ->> 'release' from " ~ bankdedup.raw_schema() ~ '.schema_version as state)' %}
    if string_to_array({{ release }}, '.')::integer [] > string_to_array('{{ bankdedup.release() }}', '.')::integer [] then
        raise exception 'bankdedup % built the database, and this is {{ bankdedup.release() }}. Upgrade bankdedup.', {{ release }};
    end if;
{% endmacro %}

{% macro source_tables() %}
    {{ return(graph.sources.values() | selectattr('package_name', '==', 'bankdedup') | list if execute else []) }}
{% endmacro %}
