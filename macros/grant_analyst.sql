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
    {% set schema = ref('bankdedup', 'ledger').schema %}
    {% if schema == 'public' %}
        {% do exceptions.raise_compiler_error(
            'The role would also read every table that you later create in the schema public. '
            ~ 'Give bankdedup a schema of its own.'
        ) %}
    {% endif %}
    {% set views = graph.nodes.values()
        | selectattr('package_name', '==', 'bankdedup') | selectattr('resource_type', '==', 'model')
        | selectattr('schema', '==', schema) | map(attribute='relation_name') %}
    {% call statement('grant') %}
        do $grant$
        begin
            if not exists (select from pg_roles where rolname = '{{ role }}') then
                create role "{{ role }}" nologin;
            end if;
        end
        $grant$;
        grant usage on schema "{{ schema }}" to "{{ role }}";
        grant select on {{ views | join(', ') }} to "{{ role }}";
        alter default privileges in schema "{{ schema }}" grant select on tables to "{{ role }}";
    {% endcall %}
    {% do adapter.commit() %}
{% endmacro %}
