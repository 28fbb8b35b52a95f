{# The columns that every staging model hands on untouched: identity, text and provenance. #}
{% macro carried_columns() -%}
    application_id,
    stream_id,
    coalesce(source, format) as source,
    account_type,
    fingerprint,
    row_key,
    external_id,
    action,
    coalesce(booking_date, value_date, purchase_date) as posted_date,
    purchase_date,
    listed_date,
    currency,
    description,
    confidence,
    replaces_id,
    batch_key,
    first_seen_at,
    last_seen_at,
    loaded_at,
    delivery_id,
    claim_id,
    line_number,
    earlier_claim_ids,
    earlier_line_numbers
{%- endmacro %}

{# The columns of a row as its source wrote it, by type. #}
{% macro row_columns() %}
    {{ return({
        'text': ['format', 'source', 'account_type', 'status', 'action', 'direction', 'balance_direction'],
        'text collate "C"': ['application_id', 'stream_id', 'external_id', 'currency', 'description', 'replaces_id'],
        'date': ['booking_date', 'purchase_date', 'value_date', 'listed_date'],
        'numeric': ['amount', 'balance', 'confidence'],
        'timestamptz': ['first_seen_at', 'last_seen_at'],
        'bigint': ['batch_key', 'claim_id'],
        'integer': ['line_number'],
        'uuid': ['delivery_id', 'row_key', 'fingerprint'],
        'bigint[]': ['earlier_claim_ids'],
        'integer[]': ['earlier_line_numbers'],
    }) }}
{% endmacro %}

{# A format's source table, and under it the rows of that format from the user's own tables. #}
{% macro with_own_rows(source_table, format) -%}
    {%- set columns = (row_columns().values() | sum(start=[]) + ['loaded_at']) | join(', ') -%}
    (
        select {{ columns }} from {{ source_table }}
        union all
        select {{ columns }} from {{ ref('bankdedup', 'stg_own__rows') }} where format = '{{ format }}'
    ) as written
{%- endmacro %}

{# A select list of typed columns. `values` maps some of their names to expressions, and the rest are null. #}
{% macro typed_columns(types, values) -%}
    {%- for type, names in types.items() %}{% set is_last_type = loop.last %}{% for name in names %}
        ({{ values.get(name, 'null') }})::{{ type }} as {{ name }}{{ ',' if not (is_last_type and loop.last) }}
    {%- endfor %}{% endfor %}
{%- endmacro %}

{#
    For a staging model of the user's own: their table in the shape of a row table. `columns` maps this project's column
    names to expressions over that table; application_id, stream_id, external_id, booking_date and amount are required.
#}
{% macro own_rows(relation, source_name, columns) -%}
    {%- set key = bankdedup.scoped_id(
        '(%s)::text' % columns.application_id, '(%s)::text || chr(31) || (%s)::text' % (columns.stream_id, columns.external_id)
    ) -%}
    {%- set values = {'first_seen_at': "'epoch'", 'last_seen_at': "'epoch'"} -%}
    {%- do values.update(columns, source="'%s'" % source_name, format="'%s'" % source_name, row_key=key, fingerprint=key) -%}
    select {{ bankdedup.typed_columns(bankdedup.row_columns(), values) }}, null::timestamptz as loaded_at
    from {{ relation }}
{%- endmacro %}
