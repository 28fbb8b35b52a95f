-- One row per island and two date groups in it, with the choices that each of my rows has among theirs.
-- Their rows that are alike in dates, points and payee are one choice, so a busy day costs no more than a quiet one.
{% set points, reach = var('pairing_points'), var('max_shift_days') -%}
with lists as (
    select
        lists.*,
        alike.their_starts,
        alike.their_points_so_far,
        gaps.day_points,
        gaps.purchase_points
    from {{ ref('bankdedup', 'int_island_lists') }} as lists
    -- With one row on each side there is no other way to pair them, so no gap is unusual.
    left join {{ ref('bankdedup', 'int_date_gaps') }} as gaps
        on
            lists.application_id = gaps.application_id and lists.account_id = gaps.account_id
            and lists.date_group = gaps.date_group and lists.other_date_group = gaps.other_date_group
            and cardinality(lists.my_dates) + cardinality(lists.their_dates) > 2
    cross join lateral (
        select
            array_agg(place order by place) filter (where is_start) as their_starts,
            array_agg(points_so_far order by place) as their_points_so_far
        from (
            select
                place,
                coalesce(
                    their_dates[place] != their_dates[place - 1] or their_points[place] != their_points[place - 1]
                    or their_purchase_dates[place] != their_purchase_dates[place - 1]
                    or their_payees[place] != their_payees[place - 1],
                    true
                ) as is_start,
                sum(greatest(their_points[place] - {{ points.pair }}, 0)) over (order by place) as points_so_far
            from generate_subscripts(their_dates, 1) as place
        ) as places
    ) as alike
)

select
    lists.application_id,
    lists.date_group,
    lists.other_group_rank,
    lists.my_pair_ids,
    lists.their_pair_ids,
    lists.their_points_so_far,
    choices.*
from lists
cross join lateral (
    with mine as (
        select
            step,
            my_dates[step] as my_date,
            least(my_purchase_dates[step], my_dates[step]) as my_purchase_date
        from generate_subscripts(my_dates, 1) as step
    ),

    -- width_bucket counts the entries of a sorted list that are no greater than a value.
    in_reach as (
        select
            *,
            width_bucket(least(my_date - {{ reach }}, my_purchase_date) - 1, their_dates) as too_old,
            width_bucket(greatest(my_date + {{ reach }}, my_purchase_date + {{ var('max_settle_days') }}), their_dates)
                as not_too_new
        from mine
    ),

    nearby as (
        select
            in_reach.*,
            their_starts[choice] as place,
            coalesce(their_starts[choice + 1] - 1, cardinality(their_dates)) as last_place,
            their_dates[their_starts[choice]] as their_date,
            least(their_purchase_dates[their_starts[choice]], their_dates[their_starts[choice]]) as their_purchase_date
        from in_reach
        cross join
            generate_series(width_bucket(too_old, their_starts) + 1, width_bucket(not_too_new, their_starts)) as choice
    ),

    measured as (
        select
            *,
            day_points[their_date - my_date + {{ reach }} + 1] as day_loss,
            {{ purchase_dating('my_purchase_date', 'my_date', 'their_purchase_date', 'their_date') }} as dating,
            least(greatest(
                {{ weekdays_between('my_purchase_date', 'their_purchase_date') }}, -{{ reach }}
            ), {{ reach }}) as purchase_gap
        from nearby
        where abs(their_date - my_date) <= {{ reach }} or their_purchase_date = my_purchase_date
    ),

    scored as (
        select
            step,
            place,
            last_place,
            day_loss - min(day_loss) over (partition by step) >= {{ points.unseen_gap }} as is_unlikely,
            greatest(
                my_points[step] + their_points[place] - {{ points.pair }}
                + case when nullif(my_payees[step], '') = their_payees[place] then {{ points.same_payee }} else 0 end
                - coalesce(purchase_points[dating][purchase_gap + {{ reach }} + 1], 0)
                - {{ points.day_apart }} * coalesce(day_loss, abs(their_date - my_date)),
                case when their_date = my_date or their_purchase_date = my_purchase_date then {{ points.same_day }} end
            ) as points
        from measured
    )

    select
        array_agg(step order by step, place) as choice_steps,
        array_agg(place order by step, place) as first_places,
        array_agg(last_place order by step, place) as last_places,
        array_agg(points order by step, place) as choice_points
    from scored
    where is_unlikely is not true and points > 0
) as choices
where choices.choice_steps is not null
