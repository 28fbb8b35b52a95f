{# A seed of the same name in the user's project takes the place of one of the package's seeds of policy. #}

{# dbt warns when a package's ref finds a user's seed by itself, so the var `bankdedup_seeds` names them. #}
{% macro policy_seed(name) %}
    {% set seed = ref(project_name, name) if name in var('bankdedup_seeds', []) else ref(name) %}
    {{ return(bankdedup.copy_of_seed(name) if bankdedup.users_seed(name) else seed) }}
{% endmacro %}

{# Where the package's seed is disabled, the user's has been set up in its place, and needs no copy. #}
{% macro users_seed(name) %}
    {% set is_rival = execute and project_name != 'bankdedup' and 'seed.bankdedup.' ~ name in graph.nodes %}
    {{ return(graph.nodes.get('seed.%s.%s' % (project_name, name)) if is_rival else none) }}
{% endmacro %}

{% macro copy_of_seed(name) %}
    {{ return(api.Relation.create(this.database, bankdedup.internal_schema(), name ~ '__own')) }}
{% endmacro %}

{# Views read a copy of a user's seed, since a full refresh drops a seed with every view above it. #}
{% macro copy_users_seeds() %}
    {% for name in model.refs | rejectattr('package', '==', 'bankdedup') | map(attribute='name') | unique | sort if bankdedup.users_seed(name) %}
        {% set seed, copy = bankdedup.users_seed(name).relation_name, bankdedup.copy_of_seed(name) %}
        {% set types = graph.nodes['seed.bankdedup.' ~ name].config.column_types %}
        {% for column in bankdedup.columns_of(seed) if column.name not in types %}
            {% do exceptions.raise_compiler_error(
                'The column "%s" of %s.csv is unknown. Save the file with commas, under the header %s.'
                % (column.name, name, types | join(','))
            ) %}
        {% endfor %}
        do $create$
        begin
            perform pg_advisory_xact_lock(hashtext('{{ copy }}'));
            {{ bankdedup.one_connection_per_worker() }}
            {{ bankdedup.make_room(copy, 'r') }}
            if to_regclass('{{ copy }}') is null then
                create table {{ copy }} ({{ types.items() | map('join', ' ') | join(', ') }});
                {{ bankdedup.register(copy.schema, copy.identifier, 'r') }}
            end if;
        end
        $create$;
        {{ bankdedup.distribute([copy]) }}
        delete from {{ copy }};
        insert into {{ copy }} select typed.* from {{ seed }} as seed, jsonb_populate_record(null::{{ copy }}, to_jsonb(seed.*)) as typed;
    {% endfor %}
{% endmacro %}
