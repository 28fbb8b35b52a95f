{# The user's own tables, as the var `bankdedup_tables` describes them. docs/own-tables.md is the manual. #}

{% macro own_tables() %}
    {% set tables = var('bankdedup_tables', {}) %}
    {% if tables is not mapping %}{% do refuse_mapping('each source', 'must be a name, a colon and its fields') %}{% endif %}
    {{ return(tables) }}
{% endmacro %}

{# For each field, the columns that hold it unless the user maps it. The first that the table has is taken. #}
{% macro usual_columns(format) %}
    {% set usual = {
        'application_id': [], 'account_id': [], 'statement_id': [], 'id': ['transaction_id'],
        'date': ['posted_date', 'booking_date'], 'purchase_date': ['authorized_date', 'transaction_date'],
        'amount': [], 'direction': [], 'balance': ['running_balance_amount'], 'confidence': [], 'line_number': [],
        'currency': ['iso_currency_code', 'currency_code'], 'description': [], 'status': [], 'is_pending': ['pending'],
        'replaces_id': ['pending_transaction_id'],
        'is_deleted': ['_fivetran_deleted'], 'deleted_at': ['_ab_cdc_deleted_at', '_sdc_deleted_at'],
        'synced_at': ['_fivetran_synced', '_airbyte_extracted_at', '_airbyte_emitted_at', '_sdc_extracted_at', 'updated_at'],
        'account_number': ['mask', 'account_number_display'], 'account_type': [], 'account_name': [], 'institution': [],
        'connection': ['item_id', 'institution_login_id'],
        'period_start': [], 'period_end': [], 'opening_balance': [], 'closing_balance': [],
    } %}
    {% do usual.update({
        'plaid': {'description': ['name']},
        'accounts': {'account_id': ['id'], 'account_name': ['name'], 'account_type': ['subtype', 'type']},
        'statements': {'statement_id': ['id']},
    }.get(format, {})) %}
    {{ return(usual) }}
{% endmacro %}

{# `source('name', 'table')`, `ref('model')` or `schema.table`. #}
{% macro own_relation(text) %}
    {% set names = modules.re.findall('[\'"]([^\'"]+)[\'"]', text) %}
    {% if text.startswith('source(') %}{{ return(source(*names)) }}{% endif %}
    {% if text.startswith('ref(') %}{{ return(ref(*names)) }}{% endif %}
    {{ return(text) }}
{% endmacro %}

{# One table as a query with a column for each field that it has, and the names of those fields. #}
{% macro mapped_table(label, mapping, format) %}
    {% set usual = usual_columns(format) %}
    {% for key in mapping if key not in usual and key not in ('from', 'format', 'accounts', 'statements') %}
        {% do refuse_mapping(label, 'has the unknown field ' ~ key ~ '. Use ' ~ usual | join(', ')) %}
    {% endfor %}
    {% if 'from' not in mapping %}{% do refuse_mapping(label, 'needs `from`, which names its table') %}{% endif %}
    {% set relation = own_relation(mapping['from']) %}
    {% set present = {} %}
    {% for column in columns_of(relation) %}
        {% do present.update({column.name | lower | replace('_', ''): column}) %}
    {% endfor %}
    {% set fields = {} %}
    {% for field, others in usual.items() %}
        {% set names = ([mapping[field] | string] if field in mapping else [field] + others)
            | map('lower') | map('replace', '_', '') | select('in', present) | list %}
        {% if names %}
            {% do fields.update({field: own_column(field, present[names[0]])}) %}
        {% elif mapping.get(field) is not none %}
            {% do fields.update({field: mapping[field]}) %}
        {% endif %}
    {% endfor %}
    {% set query %}
        select {% for field, value in fields.items() %}{{ value }} as {{ field }}{{ ', ' if not loop.last }}{% endfor %}
        from {{ relation }}
    {% endset %}
    {{ return({'query': query, 'fields': fields | list, 'exists': present | length > 0}) }}
{% endmacro %}

{# A moment's day is taken in UTC, whatever the session's zone. Finicity writes moments as seconds since 1970. #}
{% macro own_column(field, column) %}
    {% set name = adapter.quote(column.name) %}
    {% set is_date = field in ('date', 'purchase_date', 'period_start', 'period_end') %}
    {% if (is_date or field == 'synced_at') and column.type in ('int4', 'int8', 'numeric', 'float8') %}
        {{ return('to_timestamp(' ~ name ~ ')' ~ (" at time zone 'UTC'" if is_date else '')) }}
    {% endif %}
    {{ return(name ~ " at time zone 'UTC'" if is_date and column.type == 'timestamptz' else name) }}
{% endmacro %}

{% macro refuse_mapping(label, fault) %}
    {% do exceptions.raise_compiler_error('In the var bankdedup_tables, ' ~ label ~ ' ' ~ fault ~ '.') %}
{% endmacro %}

{#
    One source's rows, and a heading for each of its accounts and statements, with a column for every field.
    A row takes what it lacks from its statement, and then from its account.
#}
{% macro own_source(name, mapping) %}
    {% set format = mapping.get('format', name) %}
    {% if format not in ('plaid', 'finicity', 'statement', 'signed') %}
        {% do refuse_mapping(name, 'needs a `format`: plaid, finicity, statement or signed') %}
    {% endif %}
    {% set tables = {'rows': mapped_table(name, mapping, format)} %}
    {% for part in ['statements', 'accounts'] if part in mapping %}
        {% do tables.update({part: mapped_table(name ~ '.' ~ part, mapping[part], part)}) %}
    {% endfor %}
    {% set found = tables.values() | map(attribute='fields') | sum(start=[]) %}
    {% set needs = {'id': tables.rows.fields, 'date': tables.rows.fields, 'amount': tables.rows.fields, 'application_id': found} %}
    {% if 'account_number' not in found %}{% do needs.update(account_id=found) %}{% endif %}
    {% if 'statements' in tables %}{% do needs.update(statement_id=tables.rows.fields | select('in', tables.statements.fields)) %}{% endif %}
    {% if 'accounts' in tables %}{% do needs.update(account_id=tables.accounts.fields) %}{% endif %}
    {% for field, fields in needs.items() if field not in fields and not tables.values() | rejectattr('exists') | list %}
        {% do refuse_mapping(name, 'has no column for ' ~ field ~ '. Add `' ~ field ~ ': <column>`') %}
    {% endfor %}

    {% for part in tables %}
        {{ 'union all' if not loop.first }}
        {{ own_part(name, format, tables, (tables | list)[loop.index0:]) }}
    {% endfor %}
{% endmacro %}

{# The first of `parts`, joined to the rest. #}
{% macro own_part(name, format, tables, parts) %}
    {% set of_rows_alone = ['id', 'date', 'purchase_date', 'amount', 'direction', 'balance', 'description', 'status',
        'is_pending', 'replaces_id', 'confidence', 'line_number'] %}
    {% set not_inherited = ['is_deleted', 'deleted_at', 'synced_at'] %}
    {% set values = {} %}
    {% for field in usual_columns(format) %}
        {% set holders = [] %}
        {% for part in (parts[:1] if field in not_inherited else parts) if field in tables[part].fields %}
            {% if part == 'rows' or field not in of_rows_alone %}{% do holders.append('own_%s.%s' % (part, field)) %}{% endif %}
        {% endfor %}
        {% if holders %}
            {% do values.update({field: 'coalesce(%s::text)' % holders | join('::text, ') if holders[1:] else holders[0]}) %}
        {% endif %}
    {% endfor %}
    {% do values.update(source="'%s'" % name, format="'%s'" % format, is_heading=parts[0] != 'rows') %}
    select {{ typed_columns(own_field_types(), values) }}
    from ({{ tables[parts[0]].query }}) as own_{{ parts[0] }}
    {% for part in parts[1:] %}
        {% set keys = ['statement_id' if part == 'statements' else 'account_id'] %}
        {% set holder = {} %}
        {% for key in keys + ['application_id'] if key in tables[part].fields %}
            {% for earlier in parts[:parts.index(part)] | reverse if key in tables[earlier].fields %}
                {% do holder.update({key: earlier}) %}
            {% endfor %}
        {% endfor %}
        -- Of an account or a statement that is listed several times, the newest listing counts.
        left join (
            select distinct on ({{ holder | join(', ') or 'true' }}) * from ({{ tables[part].query }}) as listed
            order by {{ holder | join(', ') or 'true' }}{{ ', synced_at desc nulls last' if 'synced_at' in tables[part].fields }}, listed
        ) as own_{{ part }} on
            {% for key, earlier in holder.items() %}
                cast(own_{{ earlier }}.{{ key }} as text) = cast(own_{{ part }}.{{ key }} as text) and
            {% endfor %}
            {{ keys[0] in holder }}
    {% endfor %}
{% endmacro %}

{% macro own_field_types() %}
    {{ return({
        'text': [
            'source', 'format', 'account_id', 'statement_id', 'direction', 'status', 'account_number', 'account_type',
            'account_name', 'institution', 'connection', 'deleted_at',
        ],
        'text collate "C"': ['application_id', 'id', 'currency', 'description', 'replaces_id'],
        'date': ['date', 'purchase_date', 'period_start', 'period_end'],
        'numeric': ['amount', 'balance', 'confidence', 'opening_balance', 'closing_balance'],
        'integer': ['line_number'],
        'boolean': ['is_heading', 'is_pending', 'is_deleted'],
        'timestamptz': ['synced_at'],
    }) }}
{% endmacro %}
