{#
    The kinds of pattern that a text fits. Only a text with one of a kind's keywords pays for its regular expression.
    Without the `case`, Postgres would try the expression first.
#}
{% macro kinds_of(text) -%}
    array(
        select patterns.kind
        from unnest(array(
            select row(kind, keywords, pattern) from {{ ref('bankdedup', 'stg_policy__cashflow_patterns') }}
            where kind not in ('filler', 'lender')
        )) as patterns (kind text, keywords text[], pattern text)
        where case when (select lower({{ text }})) like any(patterns.keywords) then {{ text }} ~* patterns.pattern end
    )
{%- endmacro %}

{# One kind's patterns as one regular expression, which matches nothing if the seeds have none. #}
{% macro pattern_of(kind) -%}
    coalesce((select pattern from {{ ref('bankdedup', 'stg_policy__cashflow_patterns') }} where kind = '{{ kind }}'), '$.')
{%- endmacro %}

{# Whether a payment's text fits a pattern of any of the given kinds. #}
{% macro reads_as() -%}
    ({{ kwargs['of'] ~ '.' if 'of' in kwargs }}kinds && '{ {{- varargs | join(',') -}} }')
{%- endmacro %}

{# Whether a condition holds for more than half of a group's rows. #}
{% macro mostly(condition) -%}
    count(*) filter (where {{ condition }}) * 2 > count(*)
{%- endmacro %}

{# The first day of a date's month. #}
{% macro month_of(day) -%}
    cast(date_trunc('month', cast({{ day }} as timestamp)) as date)
{%- endmacro %}

{% macro days_in_month(month) -%}
    (cast({{ month }} + interval '1 month' as date) - {{ month }})
{%- endmacro %}

{# An account as a sentence names it: `checking account 4417`. #}
{% macro account_label(account_type, last_digits) -%}
    concat_ws(' ', replace({{ account_type }}, '_', ' '), 'account', {{ last_digits }})
{%- endmacro %}

{# The figures that add up from accounts to months to the summary. Views keep their order, so later ones come last. #}
{% macro cashflow_amounts() %}
    {{ return([
        'inflow', 'outflow', 'transfers_in', 'reversals_in', 'inflow_before_dedup', 'outflow_before_dedup', 'net',
        'adjusted_inflow',
    ]) }}
{% endmacro %}

{% macro cashflow_counts() %}{{ return(['row_count', 'nsf_fee_count', 'overdraft_fee_count']) }}{% endmacro %}

{% macro category_amounts() %}
    {{ return([
        'financing_in', 'card_credits_in', 'returned_deposits_in', 'disputed_in', 'other_in', 'transfers_out',
        'debt_payments_out',
    ]) }}
{% endmacro %}

{% macro category_counts() %}{{ return(['deposit_count', 'returned_item_count', 'returned_deposit_count']) }}{% endmacro %}
