{# dbt empties a seed with truncate, which blocks every reader of the live views. A delete does not. #}
{% macro postgres__reset_csv_table(model, full_refresh, old_relation, agate_table) %}
    {% set sql %}delete from {{ old_relation }}{% endset %}
    {% call statement('reset_seed') %}{{ sql }}{% endcall %}
    {{ return(sql) }}
{% endmacro %}
