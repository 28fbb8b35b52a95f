{# How long after a payment its reversal or refund may come. #}
{% macro reversal_days() %}31{% endmacro %}

{# Whether a row's `description` fits the seed's patterns of one kind. Each subquery runs once per query. #}
{% macro reads_as(kind) -%}
    {%- set rules = ref('bankdedup', 'stg_policy__cashflow_patterns') ~ " where kind = '" ~ kind ~ "'" -%}
    (
        lower(description) like any(array(select keyword from {{ rules }}))
        and description ~* (select string_agg(pattern, '|') from {{ rules }})
    )
{%- endmacro %}

{# Whether another account has such a row nearby, by the two windows of int_cashflow_paired. #}
{% macro in_another_account(rows) -%}
    count(*) filter (where {{ rows }}) over any_account > count(*) filter (where {{ rows }}) over own_account
{%- endmacro %}

{# The amounts and the counts that add up from rows to days to months. #}
{% macro cashflow_amounts() %}
    {{ return(['inflow', 'outflow', 'transfers_in', 'reversals_in', 'inflow_before_dedup', 'outflow_before_dedup']) }}
{% endmacro %}

{% macro cashflow_counts() %}{{ return(['row_count', 'nsf_fee_count', 'overdraft_fee_count']) }}{% endmacro %}
