{# How far apart two sources date one payment. #}

{# The working days from one date to another. Two different dates are at least one apart. #}
{% macro weekdays_between(first, last) -%}
    {%- set numbers = [] -%}
    {%- for day in [last, first] -%}
        {%- set days = "(%s - date '0001-01-01')" % day -%}
        {%- do numbers.append('(%s / 7 * 5 + least(%s %% 7, 4))' % (days, days)) -%}
    {%- endfor -%}
    coalesce(nullif({{ numbers | join(' - ') }}, 0), least(greatest({{ last }} - {{ first }}, -1), 1))
{%- endmacro %}

{# Which of two rows say that they were made before their own date: 1 neither, 2 the first, 3 the second, 4 both. #}
{% macro purchase_dating(purchase_date, own_date, other_purchase_date, other_date) -%}
    case
        when {{ purchase_date }} < {{ own_date }} then case when {{ other_purchase_date }} < {{ other_date }} then 4 else 2 end
        else case when {{ other_purchase_date }} < {{ other_date }} then 3 else 1 end
    end
{%- endmacro %}

{#
    Given the gaps that were seen, the points lost for each gap from the widest backwards to the widest forwards.
    A usual gap loses next to nothing, and so does any gap until there are rows to learn from.
#}
{% macro gap_points(seen_gaps) -%}
    array(
        select
            case
                when cardinality({{ seen_gaps }}) >= {{ var('min_rows_to_learn_gaps') }} then
                    greatest(0, ln({{ var('usual_gap_share') }} / share)) - {{ var('pairing_points').rarer_gap }} * ln(share)
                else 0
            end
        from generate_series(-{{ var('max_shift_days') }}, {{ var('max_shift_days') }}) as gap
        cross join cast(
            (cardinality(array_positions({{ seen_gaps }}, gap)) + 0.1) / (cardinality({{ seen_gaps }}) + 1) as double precision
        ) as share
        order by gap
    )
{%- endmacro %}

{# Whether enough gaps were seen, and nearly all were of no days. #}
{% macro is_no_gap(seen_gaps) -%}
    coalesce(
        cardinality(array_positions({{ seen_gaps }}, 0))
        >= greatest({{ var('min_rows_to_learn_gaps') }}, {{ var('min_fixed_gap_share') }} * cardinality({{ seen_gaps }})),
        false
    )
{%- endmacro %}
