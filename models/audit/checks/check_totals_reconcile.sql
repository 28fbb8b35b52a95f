-- One row per account and currency in which kept and flagged rows do not add up to the sources' rows.
with sides as (
    select
        application_id,
        account_id,
        currency,
        amount,
        'source' as side
    from {{ ref('bankdedup', 'int_rows_placed') }}
    union all
    select
        application_id,
        account_id,
        currency,
        amount,
        case when is_duplicate then 'flagged' when not is_duplicate then 'kept' end as side
    from {{ ref('bankdedup', 'stored_transactions') }}
),

totals as (
    select
        application_id,
        account_id,
        currency,
        {% for side in ['source', 'kept', 'flagged'] -%}
        count(*) filter (where side = '{{ side }}') as {{ side }}_count,
        coalesce(sum(amount) filter (where side = '{{ side }}'), 0) as {{ side }}_amount{{ ',' if not loop.last }}
        {% endfor %}
    from sides
    group by application_id, account_id, currency
)

select
    application_id,
    'account ' || account_id as subject,
    format(
        '%s kept (%s) and %s flagged (%s), of %s rows (%s %s)',
        kept_count, kept_amount, flagged_count, flagged_amount, source_count, source_amount, currency
    ) as problem
from totals
where kept_count + flagged_count != source_count or kept_amount + flagged_amount != source_amount
