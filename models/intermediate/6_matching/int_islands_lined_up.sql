{{ config(
    materialized='per_application',
    meta={'is_scratch': true, 'key': ['pair_id', 'other_group_rank'], 'only_with': 'int_island_pairs'},
) }}

-- One row per same-day pair and its counterpart in a date group of higher rank.
-- Two lists are lined up as two versions of a text are: in order, one to one, for the most points. A missed fare is
-- then left over where it was missed, and neither cancels one that the other source missed nor shifts the rest.
-- A plan has dealt with my first `step` rows, and has passed their first `taken`. It is kept as its turns: from step
-- `turns[n][1]` on, my row pairs with the row of theirs that is `turns[n][2]` places further on, or with none.
with planned as (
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
                    -- My next row takes none, or the first free row of one of its choices.
                    with tried as (
                        select
                            step + 1 as step,
                            taken,
                            score,
                            shift,
                            turns,
                            generate_series(width_bucket(step, choice_steps), width_bucket(step + 1, choice_steps))
                                as choice
                        from plans
                        where step < cardinality(my_pair_ids)
                    ),

                    scored as (
                        select
                            step,
                            coalesce(place, taken) as taken,
                            place - step as shift,
                            shift as last_shift,
                            turns,
                            score + case when place is null then 0 else choice_points[choice] end as score
                        from tried
                        cross join lateral (
                            select
                                case when choice_steps[choice] = step then greatest(taken + 1, first_places[choice]) end
                                    as place
                        ) as free
                        where place is null or place <= last_places[choice]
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
                    -- A row that a plan has passed can earn it no more, unless my next row could not take it anyway.
                    order by score - coalesce(their_points_so_far[greatest(
                        taken,
                        coalesce(first_places[width_bucket(step, choice_steps) + 1] - 1, cardinality(their_pair_ids))
                    )], 0) desc
                    limit {{ var('plans_kept') }}
                )
            )

            select turns from plans
            where step = cardinality(my_pair_ids)
            order by score desc
            limit 1
        ) as turns
    from {{ ref('bankdedup', 'int_island_choices') }}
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
union all
select
    application_id,
    date_group,
    pair_id,
    other_pair_id,
    other_group_rank
from {{ ref('bankdedup', 'int_island_pairs') }}
where is_mine and other_pair_id is not null
