{# dbt empties a seed with truncate, which blocks every reader of the live views. A delete does not. #}
{% macro postgres__reset_csv_table(model, full_refresh, old_relation, agate_table) %}
    {# The lock admits readers, and keeps two loads of one seed from both adding their rows. #}
    {% set sql %}lock table {{ old_relation }} in exclusive mode; delete from {{ old_relation }}{% endset %}
    {% call statement('reset_seed') %}{{ sql }}{% endcall %}
    {{ return(sql) }}
{% endmacro %}
