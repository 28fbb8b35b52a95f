{# How long after a payment its reversal or refund may come. #}
{% macro reversal_days() %}31{% endmacro %}

{# Whether a row's `description` fits the seed's patterns of one kind. Each subquery runs once per query. #}
{% macro reads_as(kind) -%}
    {%- set rules = ref('stg_policy__cashflow_patterns') ~ " where kind = '" ~ kind ~ "'" -%}
    (
        lower(description) like any(cast((select keywords from {{ rules }}) as text []))
        and description ~* (select pattern from {{ rules }})
    )
{%- endmacro %}
