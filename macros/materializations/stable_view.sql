{# A view that is replaced in place. dbt's own drops the old one with cascade, which breaks readers and grants. #}
{% materialization stable_view, adapter='postgres' %}
    {% set relation = this.incorporate(type='view') %}
    {% set existed = load_cached_relation(this) is not none %}
    {% if config.get('contract').enforced %}
        {% do get_assert_columns_equivalent(sql) %}
    {% endif %}
    {{ run_hooks(pre_hooks) }}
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

{# An unchanged view is left alone, so that a rebuild neither waits for readers nor makes them wait. #}
{% macro replace_view(relation, sql) %}
    do $replace$
    declare
        definition constant text := $definition$ {{ sql }}
        $definition$;
    begin
        if to_regclass('{{ relation }}') is not null then
            execute 'create temporary view proposed_view as ' || definition;
            if pg_get_viewdef(to_regclass('pg_temp.proposed_view')) = pg_get_viewdef(to_regclass('{{ relation }}')) then
                drop view pg_temp.proposed_view;
                return;
            end if;
            drop view pg_temp.proposed_view;
        end if;
        set local lock_timeout = '10s';
        execute 'create or replace view {{ relation }} as ' || definition;
    end
    $replace$;
{% endmacro %}
