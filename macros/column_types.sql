{# dbt calls every array's type ARRAY, which its unit tests cannot cast to. This gives each type's real name. #}
{% macro postgres__get_columns_in_relation(relation) %}
    {% call statement('get_columns_in_relation', fetch_result=True) %}
        select attname, format_type(atttypid, null), null, null, null from pg_attribute
        where attrelid = to_regclass('{{ relation }}') and attnum > 0 and not attisdropped
        order by attnum
    {% endcall %}
    {{ return(sql_convert_columns_in_relation(load_result('get_columns_in_relation').table)) }}
{% endmacro %}

{# The name and type of each column of a table or view. None if it does not exist yet. #}
{% macro columns_of(relation) %}
    {% set select %}
        select attname as name, typname as type from pg_attribute inner join pg_type on atttypid = pg_type.oid
        where attrelid = to_regclass('{{ relation }}') and attnum > 0 and not attisdropped
        order by attnum
    {% endset %}
    {{ return(run_query(select).rows if execute else []) }}
{% endmacro %}
