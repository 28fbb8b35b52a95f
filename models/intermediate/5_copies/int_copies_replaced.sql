{{ config(materialized='per_application', meta={'key': ['transaction_id'], 'only_with': 'int_unsettled_rows'}) }}

-- One row per pending, provisional or mistaken row that a posted row of its stream takes the place of.
with unsettled as not materialized (
    select * from {{ ref('bankdedup', 'int_unsettled_rows') }}
),

stream_rows as not materialized (
    select * from {{ ref('bankdedup', 'int_stream_rows') }}
),

named as (
    select
        earlier.application_id,
        earlier.transaction_id,
        later.transaction_id as original_id,
        earlier.stated_status,
        true as is_named,
        true as is_same_amount,
        0 as wait_days
    from unsettled as later
    inner join stream_rows as earlier
        on
            later.application_id = earlier.application_id
            and later.stream_id = earlier.stream_id
            and later.replaces_id = earlier.external_id
    where later.status = 'posted' and later.replaces_id != later.external_id
),

waiting as not materialized (
    select
        *,
        case when stated_status = 'pending' then {{ var('max_settle_days') }} else 0 end as max_wait_days
    from unsettled
    where stated_status = 'pending' or (stated_status = 'posted' and is_unlisted)
),

waiting_days as (
    select distinct
        application_id,
        stream_id,
        posted_date + generate_series(0, max_wait_days) as posted_date
    from waiting
),

unnamed as (
    select stream_rows.* from stream_rows
    inner join waiting_days using (application_id, stream_id, posted_date)
    where stream_rows.status = 'posted' and stream_rows.replaces_id is null and not stream_rows.is_unlisted
),

-- A payee's rows of one day are compared in blocks, by size, so that a very busy day costs no more per row.
{% for name, rows in [('earlier', 'waiting'), ('later', 'unnamed')] -%}
{{ name }} as (
    select
        *,
        row_number() over (
            partition by application_id, stream_id, posted_date, payee_key order by amount, transaction_id
        ) / {{ var('holds_compared') }} as block
    from (
        select
            *,
            {{ payee_key('description') }} as payee_key
        from {{ rows }}
    ) as keyed
),

{% endfor -%}
-- With no link from the provider, the payee must agree: a stranger of the same amount does not settle a hold.
likely as (
    select
        earlier.application_id,
        earlier.transaction_id,
        later.transaction_id as original_id,
        earlier.stated_status,
        false as is_named,
        later.amount = earlier.amount as is_same_amount,
        earlier.wait_days
    from (
        select
            *,
            generate_series(0, max_wait_days) as wait_days
        from earlier
    ) as earlier
    inner join later
        on
            earlier.application_id = later.application_id
            and earlier.stream_id = later.stream_id
            and earlier.posted_date + earlier.wait_days = later.posted_date
            and earlier.payee_key = later.payee_key
            and earlier.block = later.block
    where
        coalesce(later.currency = earlier.currency, true)
        and case
            when earlier.stated_status = 'pending' then
                later.first_seen_at >= earlier.first_seen_at
                and later.amount / nullif(earlier.amount, 0) between 1 and 1 + {{ var('max_tip_share') }}
            else
                later.first_seen_at > earlier.last_seen_at and later.description = earlier.description
                and later.amount != earlier.amount
                and (
                    {{ is_token_for('earlier.amount', 'later.amount') }}
                    or {{ is_same_but_for_rate('earlier.amount', 'later.amount') }}
                )
        end
),

-- Equal holds take equal rows in order, so that each row settles one hold.
ranked as (
    select
        *,
        row_number() over (
            partition by application_id, transaction_id
            order by is_named desc, is_same_amount desc, wait_days asc, original_id asc
        ) as own_choice,
        row_number() over (
            partition by application_id, original_id
            order by is_named desc, is_same_amount desc, wait_days asc, transaction_id asc
        ) as its_choice
    from (
        select * from named
        union all
        select * from likely
    ) as candidates
)

select distinct on (application_id, transaction_id)
    application_id,
    transaction_id,
    original_id,
    case when stated_status = 'pending' then 'pending_settled' else 'replaced' end as copy_reason
from ranked
where own_choice = its_choice or is_named
order by application_id, transaction_id, own_choice
