{# What a database with the citus extension needs. In any other database these statements do nothing. #}

{% macro has_citus() %}
    {{ return(execute and run_query("select 1 from pg_extension where extname = 'citus'") | length > 0) }}
{% endmacro %}

{# Spreads the tables that exist already, which converts a database that began on one node. #}
{% macro distribute_tables() %}
    {% set tables = [] %}
    {% if execute %}
        {% set is_ours = ('package_name', '==', 'bankdedup') %}
        {% set nodes = graph.nodes.values() | selectattr(*is_ours) %}
        {# A partition is distributed with its parent. #}
        {% do tables.extend(graph.sources.values() | selectattr(*is_ours) | rejectattr('config.meta.format')) %}
        {% do tables.extend(nodes | selectattr('config.materialized', 'in', ['per_application', 'mirror', 'seed'])) %}
    {% endif %}
    {{ bankdedup.distribute(tables | map(attribute='relation_name') | list) }}
{% endmacro %}

{# Puts an application's rows of every table on one worker, and a copy of each seed on all of them. #}
{% macro distribute(relations) %}
    {% set applications = bankdedup.raw_schema() ~ '.applications' %}
    do $distribute$
    declare
        local_tables regclass [];
        local_table regclass;
        restoring text [] := '{}';
        statement text;
    begin
        if not exists (select from pg_extension where extname = 'citus') then
            return;
        end if;
        local_tables := array(
            select oid from pg_class
            where
                oid in (select to_regclass(name) from unnest(array['{{ relations | join("', '") }}']) as name)
                and relkind in ('r', 'p')
                and oid not in (select logicalrelid from pg_dist_partition where partmethod = 'h' or repmodel = 't')
            order by oid != to_regclass('{{ applications }}'), oid
        );
        if cardinality(local_tables) = 0 then
            return;
        end if;
        -- Two seeds at once would each start a group of reference tables.
        perform pg_advisory_xact_lock(hashtext('bankdedup distribute'));
        {{ bankdedup.one_connection_per_worker() }}
        if local_tables[1] = to_regclass('{{ applications }}') then
            drop function if exists
                {{ bankdedup.raw_schema() }}.mark_changed_applications, {{ bankdedup.raw_schema() }}.refresh_at_commit cascade;
            {{ bankdedup.detach_views('restoring') }}
        end if;
        foreach local_table in array local_tables loop
            if exists (select from pg_attribute where attrelid = local_table and attname = 'application_id') then
                perform create_distributed_table(local_table, 'application_id', colocate_with => case
                    when local_table = to_regclass('{{ applications }}') then 'none' else '{{ applications }}'
                end);
            else
                perform create_reference_table(local_table);
            end if;
            -- Citus leaves the old rows on the coordinator, where erasing an application would not reach them.
            perform truncate_local_data_after_distributing_table(local_table);
        end loop;
        foreach statement in array restoring loop
            execute statement;
        end loop;
    end
    $distribute$;
{% endmacro %}

{#
    For each table that it distributes, Citus searches the views above it once per column that they read, which takes
    many minutes. So the internal views read nothing meanwhile. They keep their dependants, no other transaction sees
    them so, and the array `restoring` gains the statements that put them back.
#}
{% macro detach_views(restoring) %}
    declare
        internal record;
    begin
        for internal in
            select
                format('create or replace view %s as ', views.oid::regclass) as opening,
                pg_get_viewdef(views.oid) as definition,
                string_agg(format(
                    'cast(null as %s) %s as %I',
                    format_type(atttypid, atttypmod), 'collate ' || nullif(attcollation, 0)::regcollation, attname
                ), ', ' order by attnum) as nulls
            from pg_class as views
            inner join pg_attribute on views.oid = attrelid and attnum > 0
            where relkind = 'v' and views.oid in (
                select to_regclass(format('%I.%I', schema_name, relation_name))
                from {{ bankdedup.raw_schema() }}.built_relations where rule_digest is not null
            )
            group by views.oid
            order by views.oid
        loop
            {{ restoring }} := {{ restoring }} || (internal.opening || internal.definition);
            {{ bankdedup.on_coordinator_only("execute internal.opening || 'select ' || internal.nulls") }}
        end loop;
    end;
{% endmacro %}

{# A schema or view that is new in a transaction shows only on the connection that took it to the worker. #}
{% macro one_connection_per_worker() %}set local citus.multi_shard_modify_mode = sequential;{% endmacro %}

{# A PL/pgSQL statement that Citus must not repeat on the workers. #}
{% macro on_coordinator_only(statement) -%}
    set local citus.enable_ddl_propagation = off;
    {{ statement }};
    set local citus.enable_ddl_propagation = on;
{%- endmacro %}

{# Citus finds the shard from the application's name, so it cannot use a plan that was made without one. #}
{% macro plan_caching() -%}
    {% if bankdedup.has_citus() %}
        set plan_cache_mode = force_custom_plan set citus.propagate_set_commands = 'local'
    {% else %}
        set plan_cache_mode = force_generic_plan
    {% endif %}
{%- endmacro %}

{# A function's own settings do not reach a worker. `set local` does, but lasts there until the transaction ends. #}
{% macro with_settings_on_workers() -%}
    {% set settings = bankdedup.planner_settings() if bankdedup.has_citus() else {} %}
    {% for name, value in settings.items() %}set local {{ name }} = {{ value }}; {% endfor %}
    {{ caller() }}
    {% for name in settings %}set local {{ name }} to default; {% endfor %}
{%- endmacro %}

{#
    A volatile condition makes Citus send a select to the worker as it is, and copy the result back. Before it sends
    a whole insert, Citus works out its constant expressions, and takes each branch of a `case <value> when` for one.
#}
{% macro sent_as_written() %}{{ 'and clock_timestamp() is not null' if bankdedup.has_citus() }}{% endmacro %}

{# A distributed table can have no triggers, so a build finds plain SQL's changes by a digest of each application. #}
{% macro notice_changes_without_triggers() %}
    {% if bankdedup.has_citus() %}
        {% set applications = bankdedup.raw_schema() ~ '.applications' %}
        {% set tables = run_query(
            bankdedup.watched_tables() ~ ' and attrelid not in (select inhrelid from pg_inherits)'
        ).columns[0].values() %}
        {% call statement('notice') %}
            insert into {{ applications }} as known (application_id, source_digest)
            select application_id, coalesce(sum(hashtextextended(content, 0)), 0) from (
                select application_id, null as content from {{ applications }}
                {% for table in tables %}
                    union all select application_id, cast(row(whole.*) as text) from {{ table }} as whole
                {% endfor %}
            ) as contents
            group by application_id
            on conflict (application_id) do update set source_digest = excluded.source_digest, rules_digest = null
            where known.source_digest is distinct from excluded.source_digest;
            commit
        {% endcall %}
    {% endif %}
{% endmacro %}
