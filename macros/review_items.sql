{# One row per review item, given the live or the stored transactions. Rows with one cause are one item. #}
{% macro review_items(transactions) -%}
with doubted_rows as (
    select
        *,
        case
            when review_reason in ('doubtful_repeat', 'awaiting_bank') then cast(transaction_id as text)
            else account_id || currency
        end as subject
    from {{ transactions }}
    -- A misread row is part of its statement's item.
    where review_reason != 'suspect_statement'
)

select
    application_id,
    {{ scoped_id('application_id', 'review_reason || subject') }} as item_id,
    review_reason as kind,
    account_id,
    sum(abs(amount)) as amount_at_stake,
    currency,
    min(posted_date) as first_date,
    max(posted_date) as last_date,
    case review_reason
        when 'doubtful_repeat' then case
            when bool_or(is_duplicate) then 'Equal to another row, and counted once because of its size or kind.'
            else 'Equal to another row, and counted as a real repeat because it is small.'
        end
        when 'repeated_history' then 'A run of rows is listed again under new ids, and counted once.'
        when 'awaiting_bank' then 'A manual entry that no bank source has reported yet.'
        when 'not_on_statement' then 'Counted, although a statement that adds up does not show it.'
        else 'Counted, although only a statement shows this deposit and a live feed covers its day.'
    end as detail,
    array_agg(transaction_id order by abs(amount) desc, transaction_id asc) as transaction_ids,
    min(stream_id) as stream_id,
    {{ any_uuid('delivery_id') }} as delivery_id
from doubted_rows
group by application_id, account_id, currency, review_reason, subject
union all
select
    application_id,
    item_id,
    kind,
    account_id,
    amount_at_stake,
    currency collate "C" as currency,
    first_date,
    last_date,
    detail,
    transaction_ids,
    stream_id,
    delivery_id
from {{ ref('bankdedup', 'int_review_findings') }}
{%- endmacro %}
