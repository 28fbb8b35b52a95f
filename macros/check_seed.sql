{# Hooks that refuse a bad edit inside the seed's own transaction, so that the policy before it stays in force. #}

{# By column name, in whichever seed has it. #}
{% macro seed_choices() %}
    {{ return({
        'account_type': ['checking', 'savings', 'credit_card', 'loan'],
        'direction': ['in', 'out'],
        'verdict': ['keep', 'collapse', 'always_collapse'],
        'kind': [
            'nsf_fee', 'overdraft_fee', 'reversal', 'transfer', 'bounce', 'refund', 'returned_deposit', 'bank_fee',
            'own_account', 'card_payment', 'payment_network', 'income', 'not_income', 'loan', 'lender', 'bill',
            'purchase', 'debt_account', 'cash_account', 'filler',
        ],
    }) }}
{% endmacro %}

{% macro required_seed_columns() %}
    {{ return({
        'source_priority': ['source', 'priority'],
        'repeat_risk': ['rule_order', 'verdict'],
        'cashflow_patterns': ['kind', 'pattern'],
        'category_patterns': ['kind', 'pattern'],
    }.get(model.name, [])) }}
{% endmacro %}

{% macro check_seed_file() %}
    {% if execute %}
        do $check$ begin {{ bankdedup.refuse_newer_version() }} end $check$;
        {% set file = load_agate_table() %}
        {% set types = config.get('column_types') %}
        {% for name in file.column_names if name not in types %}
            {% do bankdedup.refuse_seed(
                'The column "' ~ name ~ '" is unknown. Save the file with commas, under the header ' ~ types | join(',')
            ) %}
        {% endfor %}
        {% for row in file.rows %}
            {% for name, type in types.items() %}
                {% set fault = bankdedup.seed_cell_fault(file, name, type, (row.get(name) or '') | trim) %}
                {% if fault %}
                    {% set cells = row.values() | map('default', '', true) | join(',') %}
                    {% do bankdedup.refuse_seed('In the row "' ~ cells ~ '", ' ~ name ~ ' ' ~ fault) %}
                {% endif %}
            {% endfor %}
        {% endfor %}
    {% endif %}
{% endmacro %}

{% macro seed_cell_fault(file, name, type, cell) %}
    {% set choices = bankdedup.seed_choices().get(name) %}
    {% if not cell %}
        {{ return('must not be empty' if name in bankdedup.required_seed_columns() else none) }}
    {% elif choices and cell | lower not in choices %}
        {{ return('must be one of ' ~ choices | join(', ')) }}
    {% elif type == 'integer' and not modules.re.fullmatch('[-+]?[0-9]+', cell) %}
        {{ return('must be a whole number') }}
    {% elif type == 'numeric' and not modules.re.fullmatch('[0-9]+([.][0-9]+)?', cell) %}
        {{ return('must be a number such as 1000 or 12.50') }}
    {% elif name == 'rule_order' and file.columns[name].values() | map('int') | select('==', cell | int) | list | length > 1 %}
        {{ return("must differ from every other row's") }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}

{% macro refuse_seed(fault) %}
    {% do exceptions.raise_compiler_error(fault ~ '. ' ~ model.name ~ '.csv was not loaded.') %}
{% endmacro %}

{# Adds optional columns that a first file left out, and has Postgres itself try each regular expression. #}
{% macro check_seed_table() %}
    {% if execute %}
        {% set present = adapter.get_columns_in_relation(this) | map(attribute='name') | list %}
        {% for name, type in config.get('column_types').items() %}
            {% if name not in present %}alter table {{ this }} add column {{ name }} {{ type }};{% endif %}
            {% if name.endswith('pattern') %}
                do $check$
                declare
                    tried text;
                begin
                    for tried in select {{ name }} from {{ this }} loop
                        -- Cash-flow patterns are joined into one, each in brackets.
                        perform '' ~* tried{% if name == 'pattern' %}, '' ~* ('(?:' || tried || ')'){% endif %};
                    end loop;
                exception when invalid_regular_expression then
                    raise exception 'The {{ name }} "%" is an %. {{ model.name }}.csv was not loaded.', tried, sqlerrm;
                end
                $check$;
            {% endif %}
        {% endfor %}
    {% endif %}
{% endmacro %}
