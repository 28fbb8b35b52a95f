{#
    A build checks the applications that have been refreshed since its checks last passed. `dbt test` checks them all.
    An application is noted before the checks and marked after them, so one that changes meanwhile is checked again.
#}

{% macro checked_applications() %}
    {{ return(api.Relation.create(none, bankdedup.internal_schema(), 'checked_applications')) }}
{% endmacro %}

{% macro note_applications_to_check() %}
    {% set checked = bankdedup.checked_applications() %}
    do $create$
    begin
        {{ bankdedup.one_connection_per_worker() }}
        {{ bankdedup.make_room(checked, 'r') }}
        if to_regclass('{{ checked }}') is null then
            create table {{ checked }} (application_id text collate "C" primary key, stored_at timestamptz, has_passed boolean);
            {{ bankdedup.register(checked.schema, checked.identifier, 'r') }}
        end if;
    end
    $create$;
    {{ bankdedup.distribute([checked]) }}
    insert into {{ checked }} (application_id, stored_at, has_passed)
    select application_id, stored_at, false {{ bankdedup.from_unchecked_applications() }}
    on conflict (application_id) do update set stored_at = excluded.stored_at, has_passed = false;
{% endmacro %}

{% macro from_unchecked_applications() %}
    from {{ bankdedup.raw_schema() }}.applications as known
    where not exists (
        select 1 from {{ bankdedup.checked_applications() }} as checked
        where checked.application_id = known.application_id and checked.stored_at = known.stored_at and checked.has_passed
    )
{% endmacro %}

{# A check's offences. An application's name reaches the indexes only as a constant, so a few are asked for one by one. #}
{% macro offences(check) %}
    {% set few = 100 %}
    {% set names = none %}
    {# The command line keeps the compiled tests to run them again, so they must name no application. #}
    {% if execute and flags.WHICH == 'build' and not env_var('BANKDEDUP_CODE_DIGEST', '') %}
        {% set names = run_query(
            'select quote_literal(application_id) ' ~ bankdedup.from_unchecked_applications() ~ ' limit ' ~ (few + 1)
        ).columns[0].values() %}
    {% endif %}
    {% if names is none or names | length > few %}
        select * from {{ check }}
    {% else %}
        {% for name in names %}
            {{ 'with' if loop.first else ',' }} of_{{ loop.index }} as materialized (
                select * from {{ check }} where application_id = {{ name }}
            )
        {% endfor %}
        select * from {{ check }} where false
        {% for name in names %}union all select * from of_{{ loop.index }} {% endfor %}
    {% endif %}
{% endmacro %}

{% macro mark_checked(results) %}
    {% set checks = graph.nodes.values() | selectattr('resource_type', '==', 'test') if execute else [] %}
    {% set waiting = [] %}
    {% for check in checks if 'macro.bankdedup.offences' in check.depends_on.macros %}
        {% do waiting.append(check.unique_id) %}
    {% endfor %}
    {% set passed = results | selectattr('status', '==', 'pass') | map(attribute='node.unique_id') | list %}
    {% if waiting and not waiting | reject('in', passed) | list %}
        update {{ bankdedup.checked_applications() }} set has_passed = true where not has_passed;
    {% endif %}
{% endmacro %}
