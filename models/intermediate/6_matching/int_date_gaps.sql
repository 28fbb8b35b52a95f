{{ config(materialized='per_application', meta={'key': ['account_id', 'date_group', 'other_date_group']}) }}

-- One row per two date groups of an account: the points that a pair loses for each gap between its two dates.
-- Amounts that each group has once in an island show which gaps are usual. Those lose nothing, and nor does any gap
-- until there are rows to learn from.
with lone as not materialized (
    select
        application_id,
        account_id,
        island,
        date_group,
        min(match_date) as match_date
    from {{ ref('bankdedup', 'int_rows_paired_same_day') }}
    where has_several_groups
    group by application_id, account_id, island, date_group
    having min(match_date) = max(match_date) and max(occurrence) = 1
),

gaps as (
    select
        application_id,
        account_id,
        one.date_group,
        other.date_group as other_date_group,
        array_agg({{ weekdays_between('one.match_date', 'other.match_date') }}) as seen_gaps
    from lone as one
    inner join lone as other using (application_id, account_id, island)
    where one.date_group != other.date_group and abs(one.match_date - other.match_date) <= {{ var('max_shift_days') }}
    group by application_id, account_id, one.date_group, other.date_group
    having count(*) >= {{ var('min_rows_to_learn_gaps') }}
)

select
    application_id,
    account_id,
    date_group,
    other_date_group,
    -- From the widest gap backwards to the widest forwards.
    array(
        select
            case
                when gap = 0 then 0
                else greatest(0, ln(
                    cast({{ var('usual_gap_share') }} as real) * (cardinality(seen_gaps) + 1)
                    / (cardinality(array_positions(seen_gaps, gap)) + {{ var('usual_gap_share') }})
                ))
            end
        from generate_series(-{{ var('max_shift_days') }}, {{ var('max_shift_days') }}) as gap
        order by gap
    ) as gap_points
from gaps
