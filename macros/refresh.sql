{#
    The functions that keep the per-application tables current. dbt and the Python layer call the same ones.
    They name no database, since a backup may be restored into one of another name.
#}
{% macro create_refresh_functions() %}
    {% set internal = ref('bankdedup', 'int_stored_transactions').schema %}
    {% set applications = source('bankdedup', 'applications').include(database=false) %}
    {% set steps = [] %}
    {% set has_citus = bankdedup.has_citus() %}
    {% if execute %}{% do bankdedup.collect_steps(model.unique_id, [], steps) %}{% endif %}

    -- Locks an application for this transaction, and marks what is derived from it as stale.
    create or replace function {{ internal }}.begin_change(application text) returns void language plpgsql as $function$
    begin
        insert into {{ applications }} (application_id) values (application)
        on conflict (application_id) do update
        set changed_at = excluded.changed_at, analysed_policy = null, stored_policy = null;
    end
    $function$;

    create or replace function {{ internal }}.analyse_application(application text) returns void language plpgsql
    {{ bankdedup.plan_settings(has_citus) }} as $function$
    declare
        policy constant text := (select analysis_policy from {{ ref('bankdedup', 'int_policy').include(database=false) }});
    begin
        update {{ applications }} set analysed_policy = policy, stored_policy = null where application_id = application;
        {{ bankdedup.refill_all(steps | rejectattr('name', '==', 'int_stored_transactions'), has_citus) }}
    end
    $function$;

    -- Brings one application's findings and stored copy up to date. The lock makes a change wait, so none is missed.
    create or replace function {{ internal }}.store_application(application text) returns void language plpgsql
    {{ bankdedup.plan_settings(has_citus) }} as $function$
    declare
        known record;
        policy record;
    begin
        select * into policy from {{ ref('bankdedup', 'int_policy').include(database=false) }};
        select * into known from {{ applications }} where application_id = application for update;
        if not found or known.stored_policy = policy.storage_policy then
            return;
        end if;
        if known.analysed_policy is distinct from policy.analysis_policy then
            perform {{ internal }}.analyse_application(application);
        end if;
        {{ bankdedup.refill_all(steps | selectattr('name', '==', 'int_stored_transactions'), has_citus) }}
        update {{ applications }} set stored_policy = policy.storage_policy, stored_at = now()
        where application_id = application;
    end
    $function$;

    -- Marks the applications that a plain insert has changed. A row that commits later stays unnoticed for next time.
    create or replace function {{ internal }}.notice_inserts() returns void language plpgsql as $function$
    declare
        application text;
    begin
        for application in
            select distinct application_id from {{ ref('bankdedup', 'stg_deliveries__unnoticed').include(database=false) }} order by 1
        loop
            perform {{ internal }}.begin_change(application);
            {% for table in ['source_rows', 'delivery_accounts'] %}
                update {{ source('bankdedup', table).include(database=false) }} set is_noticed = true
                where application_id = application and not is_noticed;
            {% endfor %}
        end loop;
    end
    $function$;
{% endmacro %}

{#
    A step with `only_with` has no rows unless that model has some, so it need not even be planned.
    A volatile function makes Citus send the select to the worker as it is, and copy the result back. Before it sends
    a whole insert, Citus works out its constant expressions, and takes each branch of a `case <value> when` for one.
#}
{% macro refill(step, has_citus) -%}
    delete from {{ step.schema }}.{{ step.alias }} where application_id = application;
    {% set needed = step.config.meta.get('only_with') -%}
    if {{ 'exists (select from %s.%s where application_id = application)' % (step.schema, needed) if needed else 'true' }} then
        insert into {{ step.schema }}.{{ step.alias }}
        select * from {{ step.schema }}.{{ step.alias }}__logic where application_id = application
        {{- ' and clock_timestamp() is not null' if has_citus }};
    end if;
{%- endmacro %}

{# Statistics say little about rows that arrived a moment ago, so each step gets one plan that suits any size. #}
{% macro planner_settings() %}
    {{ return({
        'enable_nestloop': 'off', 'enable_mergejoin': 'off', 'enable_seqscan': 'off', 'enable_indexscan': 'off',
        'enable_sort': 'off', 'jit': 'off', 'work_mem': "'128MB'",
    }) }}
{% endmacro %}

{# Citus finds the shard from the application's name, so it cannot use a plan that was made without one. #}
{% macro plan_settings(has_citus) -%}
    set plan_cache_mode = {{ 'force_custom_plan' if has_citus else 'force_generic_plan' }}
    {{ "set citus.propagate_set_commands = 'local'" if has_citus }}
    {% for name, value in bankdedup.planner_settings().items() %}set {{ name }} = {{ value }} {% endfor %}
{%- endmacro %}

{# A function's own settings do not reach a worker. `set local` does, but lasts there until the transaction ends. #}
{% macro refill_all(steps, has_citus) -%}
    {% set settings = bankdedup.planner_settings() if has_citus else {} %}
    {% for name, value in settings.items() %}set local {{ name }} = {{ value }}; {% endfor %}
    {% for step in steps %}
        {{ bankdedup.refill(step, has_citus) }}
    {% endfor %}
    {% for name in settings %}set local {{ name }} to default; {% endfor %}
{%- endmacro %}

{# Appends the per-application models above a node to `steps`, parents first. #}
{% macro collect_steps(node_id, visited, steps) %}
    {% if node_id in graph.nodes and node_id not in visited %}
        {% do visited.append(node_id) %}
        {% set node = graph.nodes[node_id] %}
        {% for parent_id in node.depends_on.nodes | default([]) | sort %}
            {% do bankdedup.collect_steps(parent_id, visited, steps) %}
        {% endfor %}
        {% if node.config.materialized == 'per_application' %}{% do steps.append(node) %}{% endif %}
    {% endif %}
{% endmacro %}

{# Refreshes every stale application, each in a transaction of its own so that loaders are held up only briefly. #}
{% macro refresh_stale_applications() %}
    {% set internal = ref('bankdedup', 'int_stored_transactions').schema %}
    {% if execute %}
        {% if flags.FULL_REFRESH %}
            {% do run_query('update ' ~ source('bankdedup', 'applications') ~ ' set analysed_policy = null, stored_policy = null') %}
        {% endif %}
        {% do run_query('select ' ~ internal ~ '.notice_inserts(); commit') %}
        {% for stale in run_query('select application_id from ' ~ this ~ ' where not is_fresh') %}
            {% do adapter.add_query('select ' ~ internal ~ '.store_application(%s); commit', auto_begin=False, bindings=[stale[0]]) %}
        {% endfor %}
    {% endif %}
{% endmacro %}

{# A digest of the models, so that changed rules refresh every application. #}
{% macro project_digest() -%}
    {%- set models = graph.nodes.values() if execute else [] -%}
    {{- local_md5(
        models | selectattr('package_name', '==', 'bankdedup') | selectattr('resource_type', '==', 'model')
        | map(attribute='checksum.checksum') | sort | join
    ) -}}
{%- endmacro %}
