{#
    A table that is refilled one application at a time, by the functions in macros/refresh.sql.
    The model's query becomes the view `<name>__logic`; refs point at the table.

    In `meta`, `key` names the columns that tell an application's rows apart; without it, all of them do. It is the
    primary key, unless the step `is_scratch` (only a refresh reads it) or names other columns to `index`.
#}
{% materialization per_application, adapter='postgres' %}
    {% set relation = this.incorporate(type='table') %}
    {% set logic = this.incorporate(path={'identifier': this.identifier ~ '__logic'}, type='view') %}
    {% call statement('main') %}
        {{ bankdedup.one_connection_per_worker() }}
        {{ bankdedup.replace_view(logic, sql) }}
        {{ bankdedup.create_table_like(relation, logic) }}
    {% endcall %}
    {% do apply_grants(relation, config.get('grants'), should_revoke=false) %}
    {% do adapter.commit() %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}

{#
    Keeps the table if it has the columns of `shape`. A new one is empty, so every application is stale, and nothing
    may be refreshed until the models below have been pointed at it and `int_refresh` has been built again.
#}
{% macro create_table_like(relation, shape) %}
    {% set key = config.meta_get('key') %}
    do $create$
    declare
        known regclass;
    begin
        {{ bankdedup.make_room(relation, 'r') }}
        known := to_regclass('{{ relation }}');
        if known is not null and {{ bankdedup.column_list('known') }} != {{ bankdedup.column_list("'" ~ shape ~ "'::regclass") }} then
            {{ bankdedup.retire('known') }}
        end if;
        if to_regclass('{{ relation }}') is null then
            create {{ 'unlogged' if config.meta_get('is_scratch') }} table {{ relation }} (like {{ shape }});
            {% if key and not config.meta_get('is_scratch') and not config.meta_get('index') %}
                alter table {{ relation }} add primary key (application_id, {{ key | join(', ') }});
            {% else %}
                create index on {{ relation }} ({{ (['application_id'] + config.meta_get('index', [])) | join(', ') }});
            {% endif %}
            {{ bankdedup.register(relation.schema, relation.identifier, 'r') }}
            {{ bankdedup.suspend_refreshing() }}
        end if;
    end
    $create$;
    {{ bankdedup.distribute([relation]) }}
{% endmacro %}
