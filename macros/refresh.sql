{#
    The functions that refill the per-application tables. dbt, the triggers and the Python layer call the same ones.
    They name no database, since a backup may be restored into one of another name.
#}
{% macro create_refresh_functions() %}
    {% set internal = '"' ~ this.schema ~ '"' %}
    {% set applications = bankdedup.raw_schema() ~ '.applications' %}
    {% set rules = internal ~ '.int_rules_digest' %}
    {% set steps = bankdedup.steps_above(model.unique_id) %}
    {% set columns = bankdedup.columns_by_table(this.schema) %}
    {% for node in bankdedup.own_nodes() if node.config.materialized == 'per_application' %}
        {% if node.unique_id not in steps | map(attribute='unique_id') %}
            {% do exceptions.raise_compiler_error(node.name ~ ' would never be filled. Name it in int_refresh.sql.') %}
        {% endif %}
    {% endfor %}

    -- Locks an application for this transaction, and marks what is stored of it as stale.
    create or replace function {{ internal }}.begin_change(application text) returns void language plpgsql as $function$
    begin
        {{ bankdedup.mark_changed('select application') }}
    end
    $function$;

    -- Works out one application afresh. Its lock makes a writer wait, so no change is missed.
    create or replace function {{ internal }}.analyse_application(application text) returns void language plpgsql
    {{ bankdedup.with_planner_settings() }} as $function$
    declare
        rules constant text := (select digest from {{ rules }});
        is_stored boolean;
    begin
        update {{ applications }} set rules_digest = rules, stored_at = now(), refresh_fault = null
        where application_id = application;
        {% call bankdedup.with_settings_on_workers() %}
            {% for step in steps %}{{ bankdedup.refill(step, columns[step.alias]) }}{% endfor %}
        {% endcall %}
    end
    $function$;

    create or replace function {{ internal }}.refresh_if_stale(application text) returns void language plpgsql as $function$
    declare
        known record;
    begin
        select * into known from {{ applications }} where application_id = application for update;
        if found and known.rules_digest is distinct from (select digest from {{ rules }}) then
            perform {{ internal }}.analyse_application(application);
        end if;
    end
    $function$;

    {{ bankdedup.create_triggers(internal) }}
{% endmacro %}

{# For a plpgsql block. `applications` is a query with one column. They are locked in order, so that two writers queue. #}
{% macro mark_changed(applications) %}
    insert into {{ bankdedup.raw_schema() }}.applications as known (application_id)
    select distinct name from ({{ applications }}) as changed_applications (name) order by name
    on conflict (application_id) do update set changed_at = excluded.changed_at, rules_digest = null
    where known.rules_digest is not null or known.changed_at != excluded.changed_at;
{% endmacro %}

{#
    For a plpgsql block of a build. A writer may take its locks in any order, so the build gives up its own and starts
    again rather than wait as long as `deadlock_timeout`.
#}
{% macro giving_way() %}
    loop
        begin
            set local lock_timeout = '250ms';
            {{ caller() }}
            set local lock_timeout to default;
            exit;
        exception when lock_not_available then
            perform pg_sleep(0.05);
        end;
    end loop;
{% endmacro %}

{# For a plpgsql block. Until `int_refresh` is built again, a change only marks its application as stale. #}
{% macro suspend_refreshing() %}
    perform pg_advisory_xact_lock(hashtext('{{ bankdedup.raw_schema() }} suspend'));
    drop function if exists "{{ bankdedup.internal_schema() }}".analyse_application;
    {% call bankdedup.giving_way() %}
        update {{ bankdedup.raw_schema() }}.applications set rules_digest = null where rules_digest is not null;
    {% endcall %}
{% endmacro %}

{#
    A step's first rows are a plain insert, and later ones amend what is stored.
    A step with `only_with` has no rows unless that model has some, so it need not even be planned.
#}
{% macro refill(step, columns) -%}
    {% set table = '"%s"."%s"' % (step.schema, step.alias) %}
    {% set needed = step.config.meta.get('only_with') %}
    {% set is_needed = 'exists (select from "%s".%s where application_id = application)' % (step.schema, needed) if needed else 'true' %}
    {% set logic %}
        select * from "{{ step.schema }}"."{{ step.alias }}__logic" where application_id = application {{ bankdedup.sent_as_written() }}
    {% endset %}
    is_stored := false;
    if exists (select from {{ table }} where application_id = application) then
        if {{ is_needed }} then
            {{ bankdedup.amend(table, logic, columns, step.config.meta.get('key', columns)) }} into is_stored;
        end if;
        if not is_stored then
            delete from {{ table }} where application_id = application;
        end if;
    end if;
    if not is_stored then
        if {{ is_needed }} then
            insert into {{ table }} {{ logic }};
        end if;
    end if;
{%- endmacro %}

{#
    Writes only the rows that differ. A changed row is updated, since Postgres reuses its space without a vacuum.
    Rows are compared by their bytes, because 1.0 equals 1.00 but prints differently.
    The result is false if the key did not tell the rows apart, and then the table must be filled anew.
#}
{% macro amend(table, logic, columns, key) -%}
    {% set others = columns | reject('in', key) | list %}
    {% set is_same_key %}
        known.application_id = application and ({{ bankdedup.qualified('known', key) }}) = ({{ bankdedup.qualified('changes', key) }})
    {% endset %}
    with fresh as materialized ({{ logic }}),

    stored as not materialized (select * from {{ table }} where application_id = application),

    changes as materialized (
        select
            {% for column in key %}coalesce(fresh.{{ column }}, stored.{{ column }}) as {{ column }}, {% endfor %}
            {% for column in others %}fresh.{{ column }}, {% endfor %}
            case when stored.application_id is null then 'new' when fresh.application_id is null then 'gone' else 'changed' end
            as change_kind
        from fresh
        full join stored on ({{ bankdedup.qualified('fresh', key) }}) = ({{ bankdedup.qualified('stored', key) }})
        where record_image_ne(
            row(fresh.application_id, {{ bankdedup.qualified('fresh', columns) }}),
            row(stored.application_id, {{ bankdedup.qualified('stored', columns) }})
        )
    ),

    deleted as (delete from {{ table }} as known using changes where change_kind = 'gone' and {{ is_same_key }}),

    updated as (
        update {{ table }} as known set ({{ (key + others) | join(', ') }}) = row({{ bankdedup.qualified('changes', key + others) }})
        from changes where change_kind = 'changed' and {{ is_same_key }}
    ),

    inserted as (
        insert into {{ table }} (application_id, {{ (key + others) | join(', ') }})
        select application, {{ (key + others) | join(', ') }} from changes where change_kind = 'new'
    )

    select
        {% for rows in ['fresh', 'stored'] %}
            {{ 'and' if not loop.first }} not exists (
                select 1 from {{ rows }} group by {{ key | join(', ') }} having count(*) > 1 or num_nulls({{ key | join(', ') }}) > 0
            )
        {% endfor %}
{%- endmacro %}

{% macro qualified(table, columns) %}{{ table }}.{{ columns | join(', ' ~ table ~ '.') }}{% endmacro %}

{# The columns of each table of a schema, besides `application_id`. #}
{% macro columns_by_table(schema) %}
    {% set columns = {} %}
    {% set query %}
        select relname, string_agg(attname, ',' order by attnum) from pg_class
        inner join pg_attribute on pg_class.oid = attrelid and attnum > 0 and attname != 'application_id'
        where relnamespace = to_regnamespace('"{{ schema }}"') and relkind = 'r'
        group by relname
    {% endset %}
    {% for table, names in (run_query(query) if execute else []) %}{% do columns.update({table: names.split(',')}) %}{% endfor %}
    {{ return(columns) }}
{% endmacro %}

{# Statistics say little about rows that arrived a moment ago, so each step gets one plan that suits any size. #}
{% macro planner_settings() %}
    {{ return({
        'enable_nestloop': 'off', 'enable_mergejoin': 'off', 'enable_seqscan': 'off', 'enable_indexscan': 'off',
        'enable_sort': 'off', 'jit': 'off', 'work_mem': "'128MB'",
    }) }}
{% endmacro %}

{% macro with_planner_settings() -%}
    {{ bankdedup.plan_caching() }}
    {% for name, value in bankdedup.planner_settings().items() %}set {{ name }} = {{ value }} {% endfor %}
{%- endmacro %}

{# The per-application models above a node, parents first. #}
{% macro steps_above(node_id) %}
    {{ return(bankdedup.ancestors(node_id, {}).values() | selectattr('config.materialized', '==', 'per_application') | list) }}
{% endmacro %}

{# Adds a node and the models above it to `found`, by id and parents first. #}
{% macro ancestors(node_id, found) %}
    {% if execute and node_id in graph.nodes and node_id not in found %}
        {% for parent_id in graph.nodes[node_id].depends_on.nodes | default([]) | sort if parent_id not in found %}
            {% do bankdedup.ancestors(parent_id, found) %}
        {% endfor %}
        {% do found.update({node_id: graph.nodes[node_id]}) %}
    {% endif %}
    {{ return(found) }}
{% endmacro %}

{# Whether stored results depend on a model: it is a step, or a step reads it, directly or through other views. #}
{% macro is_rule(node_id) %}
    {% set waiting = [node_id] %}
    {% set nodes = bankdedup.own_nodes() | selectattr('resource_type', '==', 'model') | list %}
    {% for each_id in waiting %}
        {% if graph.nodes[each_id].config.materialized == 'per_application' %}{{ return(true) }}{% endif %}
        {% for node in nodes if each_id in node.depends_on.nodes and node.unique_id not in waiting %}
            {% do waiting.append(node.unique_id) %}
        {% endfor %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}

{#
    Refreshes every stale application, each in a transaction of its own, so that loaders are held up only briefly and
    one that fails holds up no other. `assert_every_application_could_be_refreshed` then reports it.
#}
{% macro refresh_stale_applications() %}
    {% set applications = bankdedup.raw_schema() ~ '.applications' %}
    {% if execute %}
        {% do bankdedup.notice_changes_without_triggers() %}
        {% set refresh %}
            select set_config('bankdedup.application', %s, true);
            do $refresh$
            declare
                application constant text := current_setting('bankdedup.application');
            begin
                {% call bankdedup.giving_way() %}
                    perform "{{ this.schema }}".{{ 'analyse_application' if flags.FULL_REFRESH else 'refresh_if_stale' }}(application);
                {% endcall %}
            exception when data_exception or integrity_constraint_violation or cardinality_violation or program_limit_exceeded then
                update {{ applications }} set refresh_fault = 'The refresh failed: ' || sqlerrm where application_id = application;
            end
            $refresh$;
            commit
        {% endset %}
        {% for stale in run_query('select application_id from ' ~ this ~ ('' if flags.FULL_REFRESH else ' where is_stale')) %}
            {% do adapter.add_query(refresh, auto_begin=False, bindings=[stale[0]]) %}
        {% endfor %}
        {% do run_query(bankdedup.note_applications_to_check() ~ 'commit') %}
    {% endif %}
{% endmacro %}
