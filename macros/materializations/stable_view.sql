{# A view that is replaced in place. dbt's own drops the old one with cascade, which breaks readers and grants. #}
{% materialization stable_view, adapter='postgres' %}
    {% set relation = this.incorporate(type='view') %}
    {% set existed = load_cached_relation(this) is not none %}
    {{ run_hooks(pre_hooks) }}
    {% call statement('main') %}
        {% if model.package_name == 'bankdedup' %}
            {{ bankdedup.replace_view(relation, sql) }}
        {% else %}
            {{ bankdedup.replace_users_view(relation, sql) }}
        {% endif %}
        {{ bankdedup.enforce_contract(relation) if config.get('contract').enforced }}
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
    Postgres cannot replace a view whose columns have changed, so an internal one is retired. A public view may only gain
    columns. The definition of a view that stored results depend on goes into the digest of the rules.
#}
{% macro replace_view(relation, sql) %}
    {{ bankdedup.copy_users_seeds() }}
    do $replace$
    declare
        definition constant text := $definition$ {{ sql }}
        $definition$;
        known regclass;
        is_same boolean;
    begin
        {{ bankdedup.make_room(relation, 'v') }}
        known := to_regclass('{{ relation }}');
        if known is not null then
            {{ bankdedup.on_coordinator_only("execute 'create temporary view proposed_view as ' || definition") }}
            is_same := pg_get_viewdef(to_regclass('pg_temp.proposed_view')) = pg_get_viewdef(known);
            {% if model.access != 'public' %}
                if {{ bankdedup.column_list('known') }} != {{ bankdedup.column_list("to_regclass('pg_temp.proposed_view')") }} then
                    {{ bankdedup.retire('known') }}
                    is_same := false;
                end if;
            {% endif %}
            {{ bankdedup.on_coordinator_only('drop view pg_temp.proposed_view') }}
        end if;
        if is_same is not true then
            set local lock_timeout = '10s';
            execute 'create or replace view {{ relation }} as ' || definition;
        end if;
        {{ bankdedup.register(
            relation.schema, relation.identifier, 'v',
            "md5(pg_get_viewdef('" ~ relation ~ "'::regclass))" if bankdedup.is_rule(model.unique_id) else 'null'
        ) }}
    end
    $replace$;
{% endmacro %}

{# For a user's model with this materialization. Its columns follow the package's macros, so an upgrade may change them. #}
{% macro replace_users_view(relation, sql) %}
    do $replace$
    declare
        creation constant text := $definition$ create or replace view {{ relation }} as {{ sql }}
        $definition$;
    begin
        {{ bankdedup.on_coordinator_only('execute creation') }}
    exception when invalid_table_definition then
        {{ bankdedup.retire("to_regclass('" ~ relation ~ "')") }}
        {{ bankdedup.on_coordinator_only('execute creation') }}
    end
    $replace$;
{% endmacro %}

{# dbt's own check does not know the type uuid, and so fails under --warn-error. #}
{% macro enforce_contract(relation) %}
    do $contract$
    declare
        broken constant text := (
            select string_agg(coalesce(promised.name, attname), ', ')
            from (values
                {% for column in model.columns.values() %}
                    ('{{ column.name }}', cast('{{ column.data_type }}' as regtype)){{ ',' if not loop.last }}
                {% endfor %}
            ) as promised (name, type)
            full join (select * from pg_attribute where attrelid = to_regclass('{{ relation }}') and attnum > 0) as built
                on promised.name = attname
            where promised.type is distinct from atttypid
        );
    begin
        if broken is not null then
            raise exception 'The model and its contract differ in these columns: %.', broken;
        end if;
    end
    $contract$;
{% endmacro %}

{% macro column_list(relation_oid) -%}
    array(
        select (attname, atttypid, atttypmod, attcollation)::text from pg_attribute
        where attrelid = {{ relation_oid }} and attnum > 0 order by attnum
    )
{%- endmacro %}
