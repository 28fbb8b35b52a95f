{# Small expressions that more than one model needs. #}

{# The amount's size, signed by its direction, or `otherwise` where the source gave no direction. #}
{% macro signed(amount, direction, otherwise=none) -%}
    case {{ direction }}
        when 'credit' then abs({{ amount }})
        when 'debit' then -abs({{ amount }})
        else {{ otherwise or amount }}
    end
{%- endmacro %}

{# A figure that a source counts as owed on cards and loans, and as held on other accounts. #}
{% macro owed_as_negative(amount) -%}
    case when account_type in ('credit_card', 'loan') then -{{ amount }} else {{ amount }} end
{%- endmacro %}

{# A figure from a table's column. A negative figure in a debit column is money in. #}
{% macro by_column(amount, direction) -%}
    case when {{ direction }} = 'debit' then -{{ amount }} else {{ amount }} end
{%- endmacro %}

{# A deterministic id. Its first eight digits depend on the application alone, so an id leads to its application. #}
{% macro scoped_id(application_id, key) -%}
    cast(substr(md5({{ application_id }}), 1, 8) || substr(md5({{ application_id }} || chr(31) || {{ key }}), 9) as uuid)
{%- endmacro %}

{# The first letters of the payee, past the prefixes that banks and card processors add. It is never a key. #}
{% macro payee_key(description, letters=3) -%}
    left(translate(left(regexp_replace(
        upper(coalesce({{ description }}, '') collate "C"),
        '^(?:[A-Z]{2,6} ?\*|(?:POS|ACH|DEBIT|CREDIT|CARD|CHECKCARD|VISA|PUR|PURCHASE|PENDING|THE) |[^A-Z])+', ''
    ), {{ letters + 5 }}), ' ''*#.-&', ''), {{ letters }})
{%- endmacro %}

{# The n and m of a text's "n/m" or "n of m". A date looks the same, so it counts only beside an equal row with another n. #}
{% macro instalment(description) -%}
    cast(regexp_match({{ description }}, '\m([0-9]{1,2})(?: ?/ ?| (?:of|de|di|sur|von) )([0-9]{1,2})\M(?!/)', 'i') as integer [])
{%- endmacro %}

{# The number in a text such as "Cheque no. 2187". #}
{% macro cheque_number(description) -%}
    substring({{ description }} from '(?i)\m(?:s?check|che?que|chk|chq)\M(?! ?card)[^0-9]{0,6}0*([0-9]{3,})')
{%- endmacro %}

{# Whether a small debit could be the token that stood in for a larger one, as for a day's fares. #}
{% macro is_token_for(token, amount) -%}
    ({{ token }} between -{{ var('max_token_amount') }} and 0 and {{ amount }} < {{ token }})
{%- endmacro %}

{# Whether two amounts could be one foreign payment at two rates. `limit` names the var that says how far apart. #}
{% macro is_same_but_for_rate(one, other, limit='max_rate_change') -%}
    (abs({{ one }} - {{ other }}) <= {{ var(limit) }} * abs({{ one }}))
{%- endmacro %}

{# Whether one count of rows is nearly all of it and another together. #}
{% macro is_most(count, other_count) -%}
    {{ count }} > {{ var('min_shared_row_share') }} * ({{ count }} + {{ other_count }})
{%- endmacro %}

{# Whether a stream is complete on the day on which it would list a row. #}
{% macro covers(stream, match_date, purchase_date) -%}
    {{ stream }}.covered_days @> (
        coalesce(case when {{ stream }}.is_listed_by_purchase then {{ purchase_date }} end, {{ match_date }})
        - {{ stream }}.early_period_days
    )
{%- endmacro %}

{# An array in order. Asking array_agg for the order would have Postgres sort all of its input rows. #}
{% macro sorted(array, distinct=false) -%}
    (select array_agg({{ 'distinct' if distinct }} entry order by entry) from (select unnest({{ array }})) as entries (entry))
{%- endmacro %}

{# The newest value in a group. #}
{% macro newest(column, order='as_of desc, claim_id asc') -%}
    (array_agg({{ column }} order by {{ order }}) filter (where {{ column }} is not null))[1]
{%- endmacro %}

{# Whether a person's name for an account fits: its last digits, the provider's id, or the provider's name for it. #}
{% macro names_account(name, account) -%}
    (
        lower({{ name }}) in (lower({{ account }}.account_key), lower({{ account }}.account_name))
        or right({{ account }}.account_digits, length({{ name }})) = upper({{ name }})
    )
{%- endmacro %}

{# The days from one date to another, both included. Empty if either is unknown or they are out of order. #}
{% macro days_between(first, last) -%}
    case when {{ first }} <= {{ last }} then daterange({{ first }}, {{ last }}, '[]') else 'empty' end
{%- endmacro %}

{# How many days a multirange holds. Null if none. #}
{% macro day_count(days) -%}
    (select sum(upper(block) - lower(block)) from unnest({{ days }}) as block)
{%- endmacro %}

{# One row per day of a range. For a select list. #}
{% macro each_day(days) -%}
    lower({{ days }}) + generate_series(0, upper({{ days }}) - lower({{ days }}) - 1)
{%- endmacro %}

{# The one id among a group's rows. Postgres has no min or max of uuid. #}
{% macro any_uuid(column, filter=none) -%}
    cast(max(cast({{ column }} as text) collate "C"){{ ' filter (where %s)' % filter if filter }} as uuid)
{%- endmacro %}

{#
    Whether a full account number is another, or an IBAN that holds it. An IBAN pads the bank's code and the account's
    number with zeros, and some countries put check digits after them.
#}
{% macro holds_number(whole, part) -%}
    (
        {{ whole }} = {{ part }}
        or (length({{ part }}) >= 5 and right({{ whole }}, length({{ part }})) = {{ part }})
        or (
            {{ whole }} ~ '^[A-Z]{2}[0-9]{2}' and length(replace({{ part }}, '0', '')) >= 6
            and strpos(replace({{ whole }}, '0', ''), replace(regexp_replace({{ part }}, '[A-Z]{3}$', ''), '0', '')) > 0
        )
    )
{%- endmacro %}
