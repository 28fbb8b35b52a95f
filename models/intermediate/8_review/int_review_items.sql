{{ config(materialized='per_application', meta={'key': ['item_id']}) }}

-- One row per open review item. Rows with one cause are one item. An accepted item reopens if its facts change.
with doubted_rows as (
    select distinct on (application_id, pair_id, review_reason)
        *,
        case
            when review_reason in ('doubtful_repeat', 'awaiting_bank') then cast(transaction_id as text)
            else account_id || currency
        end as subject
    from {{ ref('bankdedup', 'int_rows_matched') }}
    -- A misread row is part of its statement's item.
    where review_reason != 'suspect_statement'
    order by application_id asc, pair_id asc, review_reason asc, is_first_choice desc, transaction_id asc
),

items as (
    select
        application_id,
        review_reason as kind,
        subject,
        account_id,
        min(stream_id) as stream_id,
        {{ any_uuid('delivery_id') }} as delivery_id,
        min(posted_date) as first_date,
        max(posted_date) as last_date,
        sum(abs(amount)) as amount_at_stake,
        currency,
        array_agg(transaction_id order by abs(amount) desc, transaction_id asc) as transaction_ids,
        case review_reason
            when 'doubtful_repeat' then case
                when bool_or(is_copy) then 'Equal to another row, and counted once because it is large or unusual.'
                else 'Equal to another row, and counted as a real repeat because it is small.'
            end
            when 'repeated_history' then 'A run of rows is listed again under new ids, and counted once.'
            when 'awaiting_bank' then 'A manual entry that no bank source has reported yet.'
            when 'not_on_statement' then 'Counted, although a statement that adds up does not show it.'
            else 'Counted, although only a statement shows this deposit and the bank feed for that day does not.'
        end as detail
    from doubted_rows
    group by application_id, account_id, currency, review_reason, subject
    union all
    select * from {{ ref('bankdedup', 'int_review_statements') }}
    union all
    select * from {{ ref('bankdedup', 'int_review_coverage') }}
    union all
    select * from {{ ref('bankdedup', 'int_review_accounts') }}
    union all
    select * from {{ ref('bankdedup', 'int_review_missing_accounts') }}
),

identified as (
    select
        *,
        {{ scoped_id('application_id', 'kind || subject') }} as item_id,
        -- What is at stake in a hole or a stream moves with every load, so there its days or its sentence stand for it.
        md5(case
            when cardinality(transaction_ids) > 0 or delivery_id is not null
                then concat(transaction_ids, trim_scale(amount_at_stake))
            when kind in ('possibly_one_account', 'signs_inverted', 'signs_disagree', 'signs_assumed') then kind
            else concat(first_date - date '2000-01-01', ' ', last_date - first_date)
        end) as facts
    from items
)

select
    application_id,
    item_id,
    kind,
    subject,
    account_id,
    amount_at_stake,
    currency collate "C" as currency,
    first_date,
    last_date,
    detail collate "C" as detail,
    transaction_ids,
    stream_id,
    delivery_id,
    facts
from identified
where not exists (
    select from {{ ref('bankdedup', 'stg_people__decisions') }} as decisions
    where
        decisions.application_id = identified.application_id and decisions.subject_id = identified.item_id
        -- An item about rows is settled by the decisions about those rows.
        and identified.kind not in (
            'doubtful_repeat', 'repeated_history', 'awaiting_bank', 'not_on_statement', 'statement_only_deposit'
        )
        and coalesce(decisions.facts = identified.facts, true)
)
