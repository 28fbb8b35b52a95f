{# A view that is replaced in place. dbt's own drops the old one with cascade, which breaks readers and grants. #}
{% materialization stable_view, adapter='postgres' %}
    {% set relation = this.incorporate(type='view') %}
    {% set existed = load_cached_relation(this) is not none %}
    {% if config.get('contract').enforced %}
        {% do get_assert_columns_equivalent(sql) %}
    {% endif %}
    {{ run_hooks(pre_hooks) }}
    {% do bankdedup.retire_unless('view') %}
    {% call statement('main') %}
        {{ bankdedup.replace_view(relation, sql) }}
    {% endcall %}
    {% do apply_grants(relation, config.get('grants'), should_revoke=existed) %}
    {% do persist_docs(relation, model) %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=False) }}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}

{#
    An unchanged view is left alone, so that a rebuild neither waits for readers nor makes them wait.

    Postgres cannot replace a view whose columns have changed. An internal one is then retired under another name,
    with its table if it has one: whatever reads it goes on working until its own turn. A public view must keep its columns.
#}
{% macro replace_view(relation, sql, table=none) %}
    do $replace$
    declare
        definition constant text := $definition$ {{ sql }}
        $definition$;
        known constant regclass := to_regclass('{{ relation }}');
        is_same boolean;
    begin
        {{ bankdedup.refuse_newer_version() }}
        if known is not null then
            {{ bankdedup.on_coordinator_only("execute 'create temporary view proposed_view as ' || definition") }}
            is_same := pg_get_viewdef(to_regclass('pg_temp.proposed_view')) = pg_get_viewdef(known);
            {% if relation.schema.endswith('_internal') %}
                if {{ bankdedup.column_list('known') }} != {{ bankdedup.column_list("to_regclass('pg_temp.proposed_view')") }} then
                    set local lock_timeout = '10s';
                    execute format('alter view %s rename to retired_%s', known, known::oid);
                    {% if table %}
                        execute format('alter table if exists {{ table }} rename to retired_%s_rows', known::oid);
                    {% endif %}
                    is_same := false;
                end if;
            {% endif %}
            {{ bankdedup.on_coordinator_only('drop view pg_temp.proposed_view') }}
        end if;
        if is_same is not true then
            set local lock_timeout = '10s';
            execute 'create or replace view {{ relation }} as ' || definition;
        end if;
    end
    $replace$;
{% endmacro %}

{# Retires this model's relation if an earlier version made it of another kind. #}
{% macro retire_unless(kind) %}
    {% set existing = load_cached_relation(this) %}
    {% if existing is not none and existing.type != kind %}
        {% call statement('retire') %}
            alter table {{ this }} rename to retired_{{ local_md5(invocation_id ~ this) }}
        {% endcall %}
    {% endif %}
{% endmacro %}

{% macro column_list(relation_oid) -%}
    array(
        select (attname, atttypid, atttypmod, attcollation)::text from pg_attribute
        where attrelid = {{ relation_oid }} and attnum > 0 order by attnum
    )
{%- endmacro %}

{# Drops the retired views and tables that nothing reads any more. #}
{% macro drop_retired() %}
    do $drop$
    declare
        retired record;
        has_dropped boolean := true;
    begin
        set local lock_timeout = '1s';
        while has_dropped loop
            has_dropped := false;
            for retired in
                select oid::regclass as name, relkind from pg_class
                where relnamespace = to_regnamespace('{{ target.schema }}_internal')
                    and relname ~ '^retired_' and relkind in ('v', 'r')
            loop
                begin
                    execute format('drop %s %s', case retired.relkind when 'v' then 'view' else 'table' end, retired.name);
                    has_dropped := true;
                exception when dependent_objects_still_exist or lock_not_available then
                    null;
                end;
            end loop;
        end loop;
    end
    $drop$;
{% endmacro %}
