{# The user's own tables, as the var `bankdedup_tables` describes them. docs/own-tables.md is the manual. #}

{% macro own_tables() %}
    {% set tables = var('bankdedup_tables', {}) %}
    {% if tables is not mapping %}{% do refuse_mapping('each source', 'must be a name, a colon and its fields') %}{% endif %}
    {{ return(tables) }}
{% endmacro %}

{# For each field, the columns that hold it unless the user maps it, after one of its own name. The first found is taken. #}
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
    {# `none` stands for a field that the format lacks, so that a column of that name means something else. #}
    {% do usual.update({
        'plaid': {'description': ['name'], 'status': none, 'direction': none},
        'finicity': {'direction': none},
        'statement': {'id': ['transaction_id', 'line_number'], 'status': none, 'is_pending': none},
        'accounts': {'account_id': ['id'], 'account_name': ['name'], 'account_type': ['subtype', 'type']},
        'statements': {'statement_id': ['id']},
    }.get(format, {})) %}
    {{ return(usual) }}
{% endmacro %}

{# `source('name', 'table')`, `ref('model')` or `schema.table`. dbt warns unless a ref names the user's project. #}
{% macro own_relation(text) %}
    {% set call = modules.re.match('[{ ]*(source|ref) *[(]', text) %}
    {% set names = modules.re.findall('[\'"]([^\'"]+)[\'"]', text) %}
    {% if not call %}{{ return(text) }}{% endif %}
    {{ return(source(*names) if call.group(1) == 'source' else ref(*([project_name] + names)[-2:])) }}
{% endmacro %}

{# One table as a query with a column for each field that it has, and the names of those fields. #}
{% macro mapped_table(label, mapping, format) %}
    {% set usual = usual_columns(format) %}
    {% if mapping is not mapping or mapping['from'] is not string %}
        {% do refuse_mapping(label, "needs `from`, such as from: source('lake', 'transactions')") %}
    {% endif %}
    {% for key in mapping if key not in usual and key not in ('from', 'format', 'accounts', 'statements') %}
        {% do refuse_mapping(label, 'has the unknown field ' ~ key ~ '. Use ' ~ usual | join(', ')) %}
    {% endfor %}
    {% set relation = own_relation(mapping['from']) %}
    {% set present = {} %}
    {% for column in columns_of(relation) %}
        {% do present.update({column.name | lower | replace('_', ''): column}) %}
    {% endfor %}
    {# A table may be missing while dbt only compiles. #}
    {% if execute and not present and flags.WHICH in ('build', 'run') %}
        {% do refuse_mapping(label, 'reads ' ~ relation ~ ', which is no table or view in the database') %}
    {% endif %}

    {% set fields = {} %}
    {% for field, others in usual.items() %}
        {% set given = mapping.get(field) %}
        {% set names = ([given | string] if field in mapping else [] if others is none else [field] + others)
            | map('lower') | map('replace', '_', '') | select('in', present) | list %}
        {% if names %}
            {% do fields.update({field: own_column(field, present[names[0]])}) %}
        {% elif present and given is string and modules.re.fullmatch('[A-Za-z_][A-Za-z0-9_]*', given) %}
            {% do refuse_mapping(label, 'maps %s to %s, but the columns of %s are %s. A constant is written "\'%s\'"' % (
                field, given, relation, present.values() | map(attribute='name') | join(', '), given
            )) %}
        {% elif given is not none %}
            {% do fields.update({field: given}) %}
        {% endif %}
    {% endfor %}
    {% set query %}
        select {% for field, value in fields.items() %}{{ value }} as {{ field }}{{ ', ' if not loop.last }}{% endfor %}
        from {{ relation }}
    {% endset %}
    {{ return({'query': query, 'fields': fields | list, 'exists': present | length > 0}) }}
{% endmacro %}

{# A column, read so that the cast to its field's type loses nothing. A moment's day is taken in UTC. #}
{% macro own_column(field, column) %}
    {% set name = adapter.quote(column.name) %}
    {% set is_date = field in own_field_types().date %}
    {% set is_number = column.type in ('int2', 'int4', 'int8', 'numeric', 'float8') %}
    {% if column.type in ('text', 'varchar') %}
        {{ return('nullif(%s, \'\')' % name) }}
    {% elif is_number and (is_date or field == 'synced_at') %}  {# Finicity counts seconds since 1970. #}
        {{ return('to_timestamp(%s)' % name ~ (" at time zone 'UTC'" if is_date else '')) }}
    {% elif is_date and column.type == 'timestamptz' %}
        {{ return(name ~ " at time zone 'UTC'") }}
    {% elif column.type == 'numeric' %}  {# Airbyte pads every number with zeros, ids too. #}
        {{ return('trim_scale(%s)' % name if field not in own_field_types().numeric else name) }}
    {% elif column.type == 'float4' or (is_number and field in own_field_types().boolean) %}
        {{ return('cast(%s as text)' % name) }}  {# A cast from `real` to `numeric` keeps only six digits. #}
    {% endif %}
    {{ return(name) }}
{% endmacro %}

{% macro refuse_mapping(label, fault) %}
    {% do exceptions.raise_compiler_error('In the var bankdedup_tables, ' ~ label ~ ' ' ~ fault ~ '.') %}
{% endmacro %}

{#
    One source's rows, and a heading for each of its accounts and statements, with a column for every field.
    A row takes what it lacks from its statement, and then from its account.
#}
{% macro own_source(name, mapping) %}
    {% if mapping is not mapping or not modules.re.fullmatch('[a-z][a-z0-9_]*', name | string) %}
        {% do refuse_mapping(name, 'must be a name in lower case, with its fields under it') %}
    {% endif %}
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
    {% if 'account_number' not in found and 'statement_id' not in found %}{% do needs.update(account_id=found) %}{% endif %}
    {% if 'statements' in tables %}
        {% do needs.update(statement_id=tables.rows.fields | select('in', tables.statements.fields) | list) %}
    {% endif %}
    {% if 'accounts' in tables %}
        {% set joined = tables.rows.fields + (tables.statements.fields if 'statements' in tables else []) %}
        {% do needs.update(account_id=joined | select('in', tables.accounts.fields) | list) %}
    {% endif %}
    {% for field, fields in needs.items() if field not in fields and not tables.values() | rejectattr('exists') | list %}
        {% do refuse_mapping(name, 'has a table with no column for ' ~ field ~ '. Add `' ~ field ~ ': <column>`') %}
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
    {# A deleted statement takes its rows with it. A deleted account, as after a relink, leaves its history. #}
    {% set deleting = parts[:1] + parts[1:] | reject('==', 'accounts') | list %}
    {% set givers = {'is_deleted': deleting, 'deleted_at': deleting, 'synced_at': parts[:1]} %}
    {% set values = {} %}
    {% for field in usual_columns(format) %}
        {% set holders = [] %}
        {% for part in givers.get(field, parts) if field in tables[part].fields %}
            {% if part == 'rows' or field not in of_rows_alone %}{% do holders.append('own_%s.%s' % (part, field)) %}{% endif %}
        {% endfor %}
        {% if holders %}
            {% set merged = 'greatest(%s::boolean)' % holders | join('::boolean, ') if field == 'is_deleted'
                else 'coalesce(%s::text)' % holders | join('::text, ') %}
            {% do values.update({field: merged if holders[1:] else holders[0]}) %}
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
