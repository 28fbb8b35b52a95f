{{ config(
    materialized='per_application',
    meta={'is_scratch': true, 'key': ['pair_id', 'date_group', 'other_date_group']},
) }}

-- One row per same-day pair and other date group of its island that could list it. Of the two groups, "theirs" has the
-- higher rank. Finding a counterpart earns more points, the surer the other group is to have one. Where the two agree
-- on purchase dates, those say which it is.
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
        min(purchase_date) filter (where purchase_date <= match_date) as purchase_date,
        min(description) as description,
        bool_and(is_repeat) and not bool_or(is_proven) as is_unproven_repeat
    from {{ ref('bankdedup', 'int_rows_paired_same_day') }}
    where is_lined_up
    group by application_id, account_id, island, date_group, pair_id, match_date, occurrence
),

lists as not materialized (
    select
        application_id,
        island,
        date_group,
        case when min(match_date) = max(match_date) and max(occurrence) = 1 then min(match_date) end as only_date
    from {{ ref('bankdedup', 'int_rows_paired_same_day') }}
    where is_lined_up
    group by application_id, island, date_group
),

weighed as (
    select
        pairs.application_id,
        pairs.account_id,
        pairs.island,
        pairs.pair_id,
        pairs.match_date,
        pairs.occurrence,
        pairs.purchase_date,
        case when not around.is_lone then {{ payee_key('pairs.description') }} end as payee_key,
        own.group_rank > ranked.group_rank as is_mine,
        case when own.group_rank > ranked.group_rank then pairs.date_group else others.date_group end as date_group,
        case when own.group_rank > ranked.group_rank then others.date_group else pairs.date_group end
            as other_date_group,
        least(own.group_rank, ranked.group_rank) as other_group_rank,
        case
            -- Two lone rows, each well inside the other's days, have no other way to pair.
            when around.is_lone and ranked.covered_days @> around.days then '-infinity'
            -- Where one source ends and the other starts, they pair if they are as far apart as copies often are.
            when
                gaps.day_points[others.only_date - fellows.only_date + {{ var('max_shift_days') }} + 1]
                < {{ points.pair }}
                then '-infinity'
            when coalesce(pairs.purchase_date = pairs.match_date, true)
                then case when gaps.is_dated_by_purchase then pairs.match_date end
            when gaps.has_exact_purchase_dates then pairs.purchase_date
        end as exact_date,
        cast(case
            when ranked.proven_days @> around.days then {{ points.proven }}
            when ranked.covered_days @> around.days then {{ points.covered }}
            when ranked.covered_days @> pairs.match_date then {{ points.near_edge }}
            else {{ points.uncovered }}
        end as double precision)
        -- If one row too many must be left over, let it be a second equal row of its day.
        - case when pairs.is_unproven_repeat then {{ points.repeat }} else 0 end as points
    from pairs
    inner join lists as others on pairs.application_id = others.application_id and pairs.island = others.island
    inner join lists as fellows
        on
            pairs.application_id = fellows.application_id and pairs.island = fellows.island
            and pairs.date_group = fellows.date_group
    inner join ranked
        on
            pairs.application_id = ranked.application_id
            and pairs.account_id = ranked.account_id
            and others.date_group = ranked.date_group
    inner join ranked as own
        on
            pairs.application_id = own.application_id
            and pairs.account_id = own.account_id
            and pairs.date_group = own.date_group
    left join {{ ref('bankdedup', 'int_date_gaps') }} as gaps
        on
            pairs.application_id = gaps.application_id and pairs.account_id = gaps.account_id
            and pairs.date_group = gaps.date_group and others.date_group = gaps.other_date_group
    cross join lateral (
        select daterange(
            pairs.match_date - {{ var('max_shift_days') }}, pairs.match_date + {{ var('max_shift_days') }}, '[]'
        ) as days,
        coalesce(abs(fellows.only_date - others.only_date) <= {{ var('max_shift_days') }}, false) as is_lone
    ) as around
    where
        pairs.date_group != others.date_group
        and ranked.listed_days && daterange(
            pairs.match_date - {{ var('max_settle_days') }}, pairs.match_date + {{ var('max_settle_days') }}, '[]'
        )
),

payees as (
    select
        *,
        bool_or(is_mine) over same_payee and not bool_and(is_mine) over same_payee as is_on_both_sides
    from weighed
    window same_payee as (partition by application_id, island, exact_date, date_group, other_date_group, payee_key)
),

-- One purchase date's rows come as mine and then theirs, and pair off in order.
counted as (
    select
        *,
        row_number() over same_purchase as place,
        count(*) filter (where is_mine) over same_purchase as my_count,
        array_agg(pair_id) filter (where exact_date is not null) over same_purchase as pair_ids
    from payees
    window same_purchase as (
        partition by application_id, island, exact_date, date_group, other_date_group
        order by is_mine desc, is_on_both_sides desc, payee_key asc, points desc, match_date asc, occurrence asc
        rows between unbounded preceding and unbounded following
    )
)

select
    application_id,
    account_id,
    island,
    pair_id,
    date_group,
    other_date_group,
    other_group_rank,
    is_mine,
    match_date,
    occurrence,
    purchase_date,
    payee_key,
    points,
    pair_ids[case when is_mine then place + my_count when place <= 2 * my_count then place - my_count end]
        as other_pair_id
from counted
