{{ config(materialized='per_application', meta={'key': ['account_id', 'date_group', 'other_date_group']}) }}

-- One row per two date groups of an account: the points that a pair loses for each gap between its two rows.
-- Amounts that each group has once in an island show which gaps are usual, between the rows' own dates and between the
-- days on which they were made. The second is learnt apart for each way in which the two may know that day.
{% set reach = var('max_shift_days') -%}
with lone as not materialized (
    select
        application_id,
        account_id,
        island,
        date_group,
        min(match_date) as match_date,
        least(min(purchase_date), min(match_date)) as purchase_date
    from {{ ref('bankdedup', 'int_rows_paired_same_day') }}
    where has_several_groups
    group by application_id, account_id, island, date_group
    having min(match_date) = max(match_date) and max(occurrence) = 1
),

seen as (
    select
        application_id,
        account_id,
        one.date_group,
        other.date_group as other_date_group,
        other.match_date - one.match_date as day_gap,
        {{ weekdays_between('one.purchase_date', 'other.purchase_date') }} as purchase_gap,
        {{ purchase_dating('one.purchase_date', 'one.match_date', 'other.purchase_date', 'other.match_date') }}
            as purchase_dating
    from lone as one
    inner join lone as other using (application_id, account_id, island)
    where one.date_group != other.date_group and abs(one.match_date - other.match_date) <= {{ reach }}
),

gathered as (
    select
        application_id,
        account_id,
        date_group,
        other_date_group,
        array_agg(day_gap) as day_gaps,
        {% for dating in range(1, 5) -%}
        array_agg(purchase_gap) filter (where purchase_dating = {{ dating }})
            as purchase_gaps_{{ dating }}{{ ',' if not loop.last }}
        {% endfor %}
    from seen
    group by application_id, account_id, date_group, other_date_group
    having count(*) >= {{ var('min_rows_to_learn_gaps') }}
)

select
    application_id,
    account_id,
    date_group,
    other_date_group,
    {{ gap_points('day_gaps') }} as day_points,
    array[
        {% for dating in range(1, 5) -%}
        {{ gap_points('purchase_gaps_' ~ dating) }}{{ ',' if not loop.last }}
        {% endfor %}
    ] as purchase_points,
    -- Whether this group's purchase dates, or its own dates where it gives none, are the other's purchase dates.
    {{ is_no_gap('purchase_gaps_2') }} or {{ is_no_gap('purchase_gaps_4') }} as has_exact_purchase_dates,
    {{ is_no_gap('purchase_gaps_3') }} as is_dated_by_purchase
from gathered
