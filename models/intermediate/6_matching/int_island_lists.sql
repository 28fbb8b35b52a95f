-- One row per island and two date groups in it: each group's same-day pairs in date order, as far as the other could
-- list them. "Their" group has the higher rank. Each pair has the points that finding its counterpart earns: more, the
-- surer the other group is to have one.
{% set points = var('pairing_points') -%}
with date_groups as not materialized (
    select
        application_id,
        account_id,
        date_group,
        {% for days in ['listed_days', 'covered_days', 'proven_days'] -%}
        coalesce(range_agg((
            select range_agg(daterange(lower(block) + early_period_days, upper(block) + early_period_days))
            from unnest({{ days }}) as block
        )), '{}') as {{ days }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ ref('bankdedup', 'int_streams') }}
    group by application_id, account_id, date_group
),

-- The group that vouches for most days leads, and the others are lined up against it.
ranked as not materialized (
    select
        *,
        row_number() over (
            partition by application_id, account_id
            order by
                coalesce({{ day_count('covered_days') }}, 0) + coalesce({{ day_count('proven_days') }}, 0) desc,
                date_group asc
        ) as group_rank
    from date_groups
),

pairs as not materialized (
    select
        application_id,
        account_id,
        island,
        date_group,
        pair_id,
        match_date,
        occurrence,
        coalesce(min(purchase_date), match_date) as purchase_date,
        bool_and(is_repeat) and not bool_or(is_proven) as is_unproven_repeat
    from {{ ref('bankdedup', 'int_rows_paired_same_day') }}
    where is_lined_up
    group by application_id, account_id, island, date_group, pair_id, match_date, occurrence
),

others as (
    select distinct
        application_id,
        account_id,
        island,
        date_group
    from {{ ref('bankdedup', 'int_rows_paired_same_day') }}
    where is_lined_up
),

weighed as (
    select
        pairs.*,
        own.group_rank > ranked.group_rank as is_mine,
        case when own.group_rank > ranked.group_rank then pairs.date_group else others.date_group end as my_group,
        case when own.group_rank > ranked.group_rank then others.date_group else pairs.date_group end as their_group,
        least(own.group_rank, ranked.group_rank) as their_rank,
        cast(case
            when ranked.proven_days @> around.days then {{ points.proven }}
            when ranked.covered_days @> around.days then {{ points.covered }}
            when ranked.covered_days @> pairs.match_date then {{ points.near_edge }}
            else {{ points.uncovered }}
        end
        -- If one row too many must be left over, let it be a second equal row of its day.
        - case when pairs.is_unproven_repeat then {{ points.repeat }} else 0 end as double precision) as points
    from pairs
    inner join others on pairs.application_id = others.application_id and pairs.island = others.island
    inner join ranked
        on
            others.application_id = ranked.application_id
            and others.account_id = ranked.account_id
            and others.date_group = ranked.date_group
    inner join ranked as own
        on
            pairs.application_id = own.application_id
            and pairs.account_id = own.account_id
            and pairs.date_group = own.date_group
    cross join lateral (
        select daterange(
            pairs.match_date - {{ var('max_shift_days') }}, pairs.match_date + {{ var('max_shift_days') }}, '[]'
        ) as days
    ) as around
    where
        pairs.date_group != others.date_group
        and ranked.listed_days && daterange(
            pairs.match_date - {{ var('max_settle_days') }}, pairs.match_date + {{ var('max_settle_days') }}, '[]'
        )
)

select
    application_id,
    account_id,
    island,
    my_group as date_group,
    their_group as other_date_group,
    {% for side, condition in [('my', 'is_mine'), ('their', 'not is_mine')] -%}
    {% for value, name in [
        ('pair_id', 'pair_ids'), ('match_date', 'dates'), ('purchase_date', 'purchase_dates'), ('points', 'points'),
    ] -%}
    array_agg({{ value }} order by match_date, occurrence) filter (where {{ condition }}) as {{ side }}_{{ name }},
    {% endfor -%}
    {% endfor -%}
    their_rank as other_group_rank
from weighed
group by application_id, island, account_id, my_group, their_group, their_rank
having bool_or(is_mine) and not bool_and(is_mine)
