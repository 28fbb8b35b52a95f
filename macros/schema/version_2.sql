{# From version 1 to version 2. No stored row, id or decision changes. #}
{% macro migrate_to_version_2(raw) %}
    update {{ raw }}.schema_version set version = 2;
{% endmacro %}
