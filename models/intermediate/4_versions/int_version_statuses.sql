{{ config(materialized='per_application', meta={'key': ['fingerprint'], 'only_with': 'int_versions_chained'}) }}

-- One row per version in question: the row that it is a version of, and whether it is superseded or withdrawn.
-- Snapshots are compared as multisets of date and amount: what one lacks and another has anew is the same row, under
-- another id or text. A row keeps the id of its first version.
{% set equal_rows = 'application_id, stream_id, amount, currency, posted_date, status, instalment_number' -%}
with versions as not materialized (
    select
        *,
        min(cast(fingerprint as text)) over same_day as set_id,
        bool_or(is_unlisted) over same_day and is_newest_of_chain as is_compared
    from {{ ref('bankdedup', 'int_versions_chained') }}
    window same_day as (partition by {{ equal_rows }}, is_newest_of_chain)
),

listings as not materialized (
    select
        *,
        unnest(claim_id || earlier_claim_ids) as listing_claim_id
    from versions
    where is_compared
),

claim_counts as (
    select
        application_id,
        set_id,
        listing_claim_id,
        count(*) filter (where not is_unlisted) as still_listed_count,
        count(*) filter (where is_unlisted and listing_claim_id = claim_id) as lapsed_count
    from listings
    group by application_id, set_id, listing_claim_id
),

-- Rows that were once listed side by side are real repeats of each other.
neighbours as (
    select
        application_id,
        listings.fingerprint,
        greatest(
            sum(claim_counts.still_listed_count) filter (where listing_claim_id = listings.claim_id),
            sum(claim_counts.lapsed_count) filter (where listing_claim_id != listings.claim_id)
        ) as neighbour_count
    from listings
    inner join claim_counts using (application_id, set_id, listing_claim_id)
    where listings.is_unlisted
    group by application_id, listings.fingerprint
),

-- Each pull's rows are numbered in turn, and a row that has lapsed passes over its neighbours' numbers.
numbered as (
    select
        versions.*,
        case
            when versions.is_compared then coalesce(neighbours.neighbour_count, 0) + row_number() over (
                partition by
                    application_id, versions.set_id, versions.is_unlisted,
                    case when versions.is_unlisted and versions.kind = 'snapshot' then versions.pull_id end
                order by versions.chain_first_seen_at, versions.description, versions.chain_id
            )
        end as occurrence
    from versions
    left join neighbours using (application_id, fingerprint)
),

merged as (
    select
        *,
        first_value(chain_id) over (same_row order by chain_first_seen_at, chain_id) as first_chain_id,
        is_newest_of_chain
        and row_number() over (same_row order by is_unlisted asc, last_seen_at desc, fingerprint asc) = 1 as is_current
    from numbered
    window same_row as (
        partition by application_id, set_id, occurrence, case when occurrence is null then fingerprint end
    )
),

identified as (
    select
        *,
        first_value(first_chain_id) over (
            partition by application_id, chain_id order by is_newest_of_chain desc
        ) as transaction_id
    from merged
),

-- A successor is the one nearby row of the amount, and is new. In a run of daily fares, nothing succeeds anything.
nearby as (
    select
        *,
        {% for step, side in [('lag', 'earlier'), ('lead', 'later')] -%}
        coalesce(abs({{ step }}(posted_date) over same_amount - posted_date) <= {{ var('max_shift_days') }}, false)
            as has_{{ side }},
        case
            when
                not {{ step }}(is_unlisted) over same_amount
                and {{ step }}(first_seen_at) over same_amount > last_seen_at
                then {{ step }}(transaction_id) over same_amount
        end as new_{{ side }}_id{{ ',' if not loop.last }}
        {% endfor %}
    from identified
    window same_amount as (
        partition by application_id, stream_id, amount, currency, status, instalment_number, is_current
        order by posted_date, fingerprint
    )
),

succeeded as (
    select
        *,
        case
            when absence_reason is null or status != 'posted' or has_earlier = has_later then null
            when has_earlier then new_earlier_id
            else new_later_id
        end as successor_id
    from nearby
)

select
    application_id,
    fingerprint,
    transaction_id,
    not is_current as is_superseded,
    is_unlisted,
    absence_reason,
    successor_id,
    case
        when removed_at >= last_seen_at then 'removed_by_source'
        when absence_reason != 'unconfirmed' then absence_reason
        when successor_id is not null then 'withdrawn'
    end as removal_reason,
    min(first_seen_at) filter (where status = 'posted') over same_row as first_posted_at,
    min(loaded_at) over same_row as loaded_at
from succeeded
window same_row as (partition by application_id, transaction_id)
