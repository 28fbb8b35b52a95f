{# The package shares its schemas with the user's own objects, and touches only those in `built_relations`. #}

{% macro own_nodes() %}
    {{ return(
        graph.nodes.values() | selectattr('package_name', '==', 'bankdedup')
        | selectattr('resource_type', 'in', ['model', 'seed']) | list if execute else []
    ) }}
{% endmacro %}

{% macro internal_schema() %}
    {{ return(graph.nodes['model.bankdedup.int_refresh'].schema if execute else '') }}
{% endmacro %}

{# For a plpgsql block. Records a relation as the package's, if it exists and is of that kind. #}
{% macro register(schema, name, kind, rule_digest='null') %}
    if (select relkind from pg_class where oid = to_regclass('"{{ schema }}"."{{ name }}"')) = '{{ kind }}' then
        declare
            digest constant text := {{ rule_digest }};
        begin
            if not exists (
                select from {{ bankdedup.raw_schema() }}.built_relations
                where (schema_name, relation_name, kind, rule_digest)
                    is not distinct from ('{{ schema }}', '{{ name }}', '{{ kind }}', digest)
            ) then
                insert into {{ bankdedup.raw_schema() }}.built_relations
                values ('{{ schema }}', '{{ name }}', '{{ kind }}', digest)
                on conflict (schema_name, relation_name) do update
                set kind = excluded.kind, rule_digest = excluded.rule_digest;
            end if;
        end;
    end if;
{% endmacro %}

{# For a plpgsql block. Stops if someone else's object has this name, and retires our own if it is of another kind. #}
{% macro make_room(relation, kind) %}
    {{ bankdedup.refuse_newer_version() }}
    declare
        present constant regclass := to_regclass('{{ relation }}');
        present_kind constant "char" := (select relkind from pg_class where oid = present);
    begin
        if present is not null and not exists (
            select from {{ bankdedup.raw_schema() }}.built_relations
            where (schema_name, relation_name, kind) = ('{{ relation.schema }}', '{{ relation.identifier }}', present_kind)
        ) then
            raise exception '% exists, and bankdedup did not make it. Rename it, or give bankdedup another schema with +schema.',
                '{{ relation.schema }}.{{ relation.identifier }}';
        elsif present_kind != '{{ kind }}' then
            {{ bankdedup.retire('present') }}
        end if;
    end;
{% endmacro %}

{# For a plpgsql block. Renames a relation aside, so that whatever reads it goes on working until its own turn. #}
{% macro retire(relation_oid) %}
    declare
        old_schema constant text := (
            select nspname from pg_class inner join pg_namespace as home on relnamespace = home.oid
            where pg_class.oid = {{ relation_oid }}
        );
        old_kind constant "char" := (select relkind from pg_class where oid = {{ relation_oid }});
        new_name constant text := 'retired_' || cast({{ relation_oid }} as oid);
    begin
        set local lock_timeout = '10s';
        execute format('alter table %s rename to %I', {{ relation_oid }}, new_name);
        insert into {{ bankdedup.raw_schema() }}.built_relations values (old_schema, new_name, old_kind);
    end;
{% endmacro %}

{# Drops the retired views and tables that nothing reads any more. #}
{% macro drop_retired() %}
    {% set built = bankdedup.raw_schema() ~ '.built_relations' %}
    do $drop$
    declare
        retired record;
        has_dropped boolean := to_regclass('{{ built }}') is not null;
    begin
        set local lock_timeout = '1s';
        {{ bankdedup.one_connection_per_worker() }}
        while has_dropped loop
            has_dropped := false;
            for retired in select * from {{ built }} where relation_name ~ '^retired_[0-9]+$' loop
                begin
                    execute format(
                        'drop %s if exists %I.%I',
                        case retired.kind when 'v' then 'view' else 'table' end, retired.schema_name, retired.relation_name
                    );
                    delete from {{ built }}
                    where (schema_name, relation_name) = (retired.schema_name, retired.relation_name);
                    has_dropped := true;
                exception when dependent_objects_still_exist or lock_not_available then
                    null;
                end;
            end loop;
        end loop;
        {{ bankdedup.drop_version_1_columns() }}
    end
    $drop$;
{% endmacro %}

{# A seed's hooks. dbt itself would empty any table that has the seed's name. #}
{% macro make_room_for_seed() %}
    do $room$ begin {{ bankdedup.make_room(this, 'r') }} end $room$;
{% endmacro %}

{% macro register_seed() %}
    do $register$ begin {{ bankdedup.register(this.schema, this.identifier, 'r') }} end $register$;
{% endmacro %}
