{# Small expressions that more than one model needs. #}

{# How far apart two sources may date one transaction: a purchase before a long weekend posts five days later. #}
{% macro shift_days() %}5{% endmacro %}

{# How long a pending row may take to settle. #}
{% macro settle_days() %}14{% endmacro %}

{# How many rows two streams must share before their dates are taken as a habit. #}
{% macro enough_shared_rows() %}25{% endmacro %}

{# What a person's decision or a suspect delivery adds to a row's rank: more than any priority can. #}
{% macro standing_step() %}{{ 2 ** 53 }}{% endmacro %}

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

{# The first letters of the payee, past the prefixes that banks and card processors add. For breaking ties only. #}
{% macro payee_key(description) -%}
    left(translate(left(regexp_replace(
        upper(coalesce({{ description }}, '') collate "C"),
        '^(?:[A-Z]{2,6} ?\*|(?:POS|ACH|DEBIT|CREDIT|CARD|CHECKCARD|VISA|PUR|PURCHASE|PENDING|THE) |[^A-Z])+', ''
    ), 8), ' ''*#.-&', ''), 3)
{%- endmacro %}

{# The newest value that any claim gave. #}
{% macro newest(column) -%}
    (array_agg({{ column }} order by as_of desc, claim_id asc) filter (where {{ column }} is not null))[1]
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
{% macro any_uuid(column, window=none) -%}
    cast(max(cast({{ column }} as text) collate "C"){{ ' over ' ~ window if window }} as uuid)
{%- endmacro %}
