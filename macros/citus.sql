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
        {% do tables.extend(nodes | selectattr('config.materialized', 'in', ['per_application', 'seed'])) %}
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
            where relnamespace = to_regnamespace('{{ target.schema }}_internal') and relkind = 'v'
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

{# A relation as a subquery that stays one: Postgres does not merge a query that has a `with` into its reader. #}
{% macro unmerged(relation, row_as=none) -%}
    (with kept as (select *{{ ', whole as ' ~ row_as if row_as }} from {{ relation }} as whole) select * from kept)
{%- endmacro %}
