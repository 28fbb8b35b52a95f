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
    delivery_id,
    claim_id,
    line_number,
    earlier_claim_ids,
    earlier_line_numbers
{%- endmacro %}

{#
    A table that someone's own loader fills, in the shape of a row table. `columns` maps this project's column names to
    expressions over that table; application_id, stream_id, external_id, booking_date and amount are required.
    The table holds one row per id, so an id is a row's only fingerprint.
#}
{% macro own_rows(relation, source_name, columns) -%}
    {%- set types = {
        'text': ['account_type', 'status', 'action', 'direction', 'balance_direction'],
        'text collate "C"': ['stream_id', 'external_id', 'currency', 'description', 'replaces_id'],
        'date': ['booking_date', 'purchase_date', 'value_date', 'listed_date'],
        'numeric': ['amount', 'balance', 'confidence'],
        'timestamptz': ['first_seen_at', 'last_seen_at'],
        'bigint': ['batch_key', 'claim_id'],
        'integer': ['line_number'],
        'uuid': ['delivery_id'],
        'bigint[]': ['earlier_claim_ids'],
        'integer[]': ['earlier_line_numbers'],
    } -%}
    {%- set defaults = {'first_seen_at': "'epoch'", 'last_seen_at': "'epoch'"} -%}
    {%- set key = bankdedup.scoped_id(
        columns.application_id ~ '::text', columns.stream_id ~ '::text || chr(31) || ' ~ columns.external_id ~ '::text'
    ) -%}
    select
        {{ columns.application_id }} as application_id,  -- Citus knows it only if it is not cast.
        {% for type, names in types.items() %}{% for name in names %}
        ({{ columns.get(name, defaults.get(name, 'null')) }})::{{ type }} as {{ name }},
        {%- endfor %}{% endfor %}
        '{{ source_name }}'::text as source,
        '{{ source_name }}'::text as format,
        {{ key }} as row_key,
        {{ key }} as fingerprint
    from {{ relation }}
{%- endmacro %}
