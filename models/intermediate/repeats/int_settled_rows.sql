{{ config(materialized='per_application', meta={'only_with': 'int_unsettled_rows'}) }}

-- One row per pending or mistaken row that a posted row of its stream takes the place of.
with named as (
    select
        earlier.application_id,
        earlier.transaction_id,
        later.transaction_id as follows_id,
        earlier.stated_status,
        0 as distance
    from {{ ref('bankdedup', 'int_unsettled_rows') }} as later
    inner join {{ ref('bankdedup', 'int_stream_rows') }} as earlier
        on
            later.application_id = earlier.application_id
            and later.stream_id = earlier.stream_id
            and later.replaces_id = earlier.external_id
    where later.status = 'posted' and later.replaces_id != later.external_id
),

holds as not materialized (
    select * from {{ ref('bankdedup', 'int_unsettled_rows') }}
    where stated_status = 'pending'
),

settling_days as (
    select distinct
        application_id,
        stream_id,
        posted_date + generate_series(0, {{ settle_days() }}) as posted_date
    from holds
),

unnamed as (
    select stream_rows.* from {{ ref('bankdedup', 'int_stream_rows') }} as stream_rows
    inner join settling_days using (application_id, stream_id, posted_date)
    where stream_rows.status = 'posted' and stream_rows.replaces_id is null
),

-- A payee's rows of one day are compared in blocks, by size, so that a very busy day costs no more per row.
{% for name, rows in [('pending', 'holds'), ('posted', 'unnamed')] -%}
{{ name }} as (
    select
        *,
        row_number() over (
            partition by application_id, stream_id, posted_date, payee_key order by amount, transaction_id
        ) / 8 as block
    from (
        select
            *,
            {{ payee_key('description') }} as payee_key
        from {{ rows }}
    ) as keyed
),

{% endfor -%}
-- With no link from the provider, the payee must agree: a stranger of the same amount does not settle a hold.
-- A tip may add up to a third.
likely as (
    select
        pending.application_id,
        pending.transaction_id,
        posted.transaction_id as follows_id,
        'pending' as stated_status,
        1 + pending.wait_days + case when posted.amount = pending.amount then 0 else 100 end as distance
    from (
        select
            *,
            generate_series(0, {{ settle_days() }}) as wait_days
        from pending
    ) as pending
    inner join posted
        on
            pending.application_id = posted.application_id
            and pending.stream_id = posted.stream_id
            and pending.posted_date + pending.wait_days = posted.posted_date
            and pending.payee_key = posted.payee_key
            and pending.block = posted.block
    where
        posted.first_seen_at >= pending.first_seen_at
        and coalesce(posted.currency = pending.currency, true)
        and posted.amount / nullif(pending.amount, 0) between 1 and 1.34
),

-- Equal holds take equal rows in order, so that each row settles one hold.
ranked as (
    select
        *,
        row_number() over (partition by application_id, transaction_id order by distance, follows_id) as hold_choice,
        row_number() over (partition by application_id, follows_id order by distance, transaction_id) as row_choice
    from (
        select * from named
        union all
        select * from likely
    ) as candidates
)

select distinct on (application_id, transaction_id)
    application_id,
    transaction_id,
    follows_id,
    case when stated_status = 'pending' then 'pending_settled' else 'replaced' end as match_reason
from ranked
where hold_choice = row_choice or distance = 0
order by application_id, transaction_id, distance, follows_id
