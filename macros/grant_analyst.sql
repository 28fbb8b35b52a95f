{#
    Lets a role read the public views: dbt run-operation grant_analyst --args '{role: analysts}'
    A view reads with its owner's rights, so the role needs nothing in the internal or the raw schema.
#}
{% macro grant_analyst(role) %}
    {% if not modules.re.fullmatch('[a-z_][a-z0-9_]{0,62}', role | string) %}
        {% do exceptions.raise_compiler_error('A role name is up to 63 lower-case letters, digits and underscores.') %}
    {% endif %}
    {% if bankdedup.has_citus() %}
        {% do exceptions.raise_compiler_error(
            "Citus reads the tables under a view with the reader's own rights, so this role could read no view unless "
            ~ 'it could also read the stored rows and full account numbers. Give analysts an export instead.'
        ) %}
    {% endif %}
    {% set views = bankdedup.own_nodes() | selectattr('access', '==', 'public') | list %}
    {% call statement('grant') %}
        do $grant$
        begin
            if not exists (select from pg_roles where rolname = '{{ role }}') then
                create role "{{ role }}" nologin;
            end if;
            {% for view in views %}
                if exists (
                    select from {{ bankdedup.raw_schema() }}.built_relations
                    where (schema_name, relation_name) = ('{{ view.schema }}', '{{ view.alias }}')
                ) then
                    grant usage on schema "{{ view.schema }}" to "{{ role }}";
                    grant select on {{ view.relation_name }} to "{{ role }}";
                end if;
            {% endfor %}
        end
        $grant$;
    {% endcall %}
    {% do adapter.commit() %}
{% endmacro %}
