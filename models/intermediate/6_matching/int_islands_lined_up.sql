{{ config(materialized='per_application', meta={'is_scratch': true}) }}

-- One row per same-day pair and its counterpart in a date group of higher rank.
-- Two lists are lined up as two versions of a text are: in order, one to one, for the most points. A missed fare is
-- then left over where it was missed, and neither cancels one that the other source missed nor shifts the rest.
{% set points = var('pairing_points') -%}
with lists as (
    select
        lists.*,
        -- With one row on each side there is no other way to pair them, so no gap is unusual.
        case
            when cardinality(lists.my_dates) + cardinality(lists.their_dates) > 2 then gaps.gap_points
        end as gap_points
    from {{ ref('bankdedup', 'int_island_lists') }} as lists
    left join {{ ref('bankdedup', 'int_date_gaps') }} as gaps
        using (application_id, account_id, date_group, other_date_group)
),

-- A plan has dealt with my first `step` rows, and has passed their first `taken`. It is kept as its turns: from step
-- `turns[n][1]` on, my row pairs with the row of theirs that is `turns[n][2]` places further on, or with none.
planned as (
    select
        application_id,
        date_group,
        other_group_rank,
        my_pair_ids,
        their_pair_ids,
        (
            with recursive plans (step, taken, score, shift, turns) as (
                select
                    0 as step,
                    0 as taken,
                    cast(0 as double precision) as score,
                    cast(null as integer) as shift,
                    cast('{}' as integer[]) as turns
                union all
                (
                    with bounds as (
                        select
                            plans.*,
                            my_dates[plans.step + 1] as my_date,
                            my_purchase_dates[plans.step + 1] as my_purchase_date,
                            greatest(plans.taken, width_bucket(
                                least(
                                    my_dates[plans.step + 1] - {{ var('max_shift_days') }},
                                    my_purchase_dates[plans.step + 1]
                                ) - 1,
                                their_dates
                            )) as too_old,
                            width_bucket(my_dates[plans.step + 1] - 1, their_dates) as before_my_day
                        from plans
                        where plans.step < cardinality(my_dates)
                    ),

                    -- My next row takes none, one of their next two that are not too old, or the first of its day.
                    choices as (
                        select
                            *,
                            unnest(
                                array[null, too_old + 1, too_old + 2]
                                || case when before_my_day > too_old + 1 then array[before_my_day + 1] end
                            ) as choice
                        from bounds
                    ),

                    scored as (
                        select
                            step + 1 as step,
                            coalesce(choice, too_old) as taken,
                            choice - step - 1 as shift,
                            shift as last_shift,
                            turns,
                            score + case
                                when choice is null then 0
                                when their_purchase_dates[choice] = my_purchase_date or their_dates[choice] = my_date
                                    then greatest(
                                        my_points[step + 1] + their_points[choice] - {{ points.pair }},
                                        {{ points.same_day }}
                                    )
                                else
                                    my_points[step + 1] + their_points[choice] - {{ points.pair }}
                                    - cast({{ points.day_apart }} as real) * abs(their_dates[choice] - my_date)
                                    - coalesce(gap_points[
                                        {{ weekdays_between('my_date', 'their_dates[choice]') }}
                                        + {{ var('max_shift_days') }} + 1
                                    ], 0)
                            end as score
                        from choices
                        where
                            choice is null or abs(their_dates[choice] - my_date) <= {{ var('max_shift_days') }}
                            or their_purchase_dates[choice] = my_purchase_date
                    ),

                    -- A plan is dropped if another has as many points and has passed no more rows.
                    rivalled as (
                        select
                            *,
                            max(score) over (
                                order by taken asc, score desc, shift asc
                                rows between unbounded preceding and 1 preceding
                            ) as rival_score
                        from scored
                    )

                    select
                        step,
                        taken,
                        score,
                        shift,
                        case
                            when (shift is not distinct from last_shift) then turns
                            else turns || array[array[step, shift]]
                        end as turns
                    from rivalled
                    where rival_score is null or score > rival_score
                    order by score desc
                    limit {{ var('plans_kept') }}
                )
            )

            select turns from plans
            where step = cardinality(my_dates)
            order by score desc
            limit 1
        ) as turns
    from lists
)

select
    planned.application_id,
    planned.date_group,
    planned.my_pair_ids[step] as pair_id,
    planned.their_pair_ids[step + plan[turn][2]] as other_pair_id,
    planned.other_group_rank
from planned
cross join coalesce(planned.turns, '{}') as plan
cross join generate_subscripts(plan, 1) as turn
cross join generate_series(plan[turn][1], coalesce(plan[turn + 1][1] - 1, cardinality(planned.my_pair_ids))) as step
where plan[turn][2] is not null
