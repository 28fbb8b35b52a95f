{{ config(materialized='per_application', meta={'key': ['fingerprint'], 'only_with': 'int_version_doubts'}) }}

-- One row per version that is not simply a row of its own: it is superseded, has another's id, or is withdrawn.
with versions as (
    select
        *,
        {% for side in ['lag', 'lead'] -%}
        coalesce(abs({{ side }}(posted_date) over same_amount - posted_date) <= {{ shift_days() }}, false)
            as has_{{ side }},
        case
            when
                not {{ side }}(is_unlisted) over same_amount
                and {{ side }}(first_seen_at) over same_amount > last_seen_at
                then {{ side }}(transaction_id) over same_amount
        end as fresh_{{ side }}_id{{ ',' if not loop.last }}
        {% endfor %}
    from {{ ref('bankdedup', 'int_versions_by_content') }}
    window same_amount as (
        partition by application_id, stream_id, amount, currency, status, is_current
        order by posted_date, fingerprint
    )
),

-- A successor is the one nearby row of the amount, and is new. In a run of daily fares, nothing succeeds anything.
succeeded as (
    select
        *,
        case
            when not is_unlisted or silence is null or status != 'posted' or has_lag = has_lead then null
            when has_lag then fresh_lag_id
            else fresh_lead_id
        end as successor_id
    from versions
),

fates as (
    select
        application_id,
        fingerprint,
        row_key,
        transaction_id,
        not is_current as is_superseded,
        successor_id,
        case
            when removed_at >= last_seen_at then 'removed_by_source'
            when not is_unlisted then null
            when silence != 'unconfirmed' then silence
            when successor_id is not null then 'withdrawn'
        end as removal_reason
    from succeeded
)

select
    application_id,
    fingerprint,
    transaction_id,
    is_superseded,
    removal_reason,
    successor_id
from fates
where is_superseded or removal_reason is not null or transaction_id != row_key
