{#
    A table that is refreshed one application at a time, by the functions in macros/refresh.sql.
    The model's query becomes the view `<name>__logic`; refs point at the table.
#}
{% materialization per_application, adapter='postgres' %}
    {% set relation = this.incorporate(type='table') %}
    {% set logic = this.incorporate(path={'identifier': this.identifier ~ '__logic'}, type='view') %}
    {% do bankdedup.retire_unless('table') %}
    {% call statement('main') %}
        {{ bankdedup.one_connection_per_worker() }}
        {{ bankdedup.replace_view(logic, sql, table=relation) }}
        do $create$
        begin
            if to_regclass('{{ relation }}') is null then
                create table {{ relation }} (like {{ logic }});
                {% if config.meta_get('key') %}
                    alter table {{ relation }} add primary key (application_id, {{ config.meta_get('key') | join(', ') }});
                {% else %}
                    create index on {{ relation }} (application_id);
                {% endif %}
                -- The table is empty, whatever a restored backup says of its applications.
                update {{ bankdedup.raw_schema() }}.applications set analysed_policy = null, stored_policy = null
                where analysed_policy is not null;
            end if;
        end
        $create$;
        {{ bankdedup.distribute([relation]) }}
    {% endcall %}
    {% do adapter.commit() %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
