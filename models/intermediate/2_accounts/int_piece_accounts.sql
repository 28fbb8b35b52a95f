{{ config(materialized='per_application', meta={'key': ['piece_id']}) }}

-- One row per piece, with its account and its stream. A stream is the pieces of one label in one account.
-- Links are tried one by one, the strongest first. Pieces are known by position here, which the oldest has lowest.
with evidence as (
    select
        application_id,
        array_agg(
            array[position, other_position, strength]
            order by
                strength desc, reason in ('number', 'label') desc, reason = 'balance' desc, common_count desc,
                is_other_pace asc, shared_payee_share desc nulls last, gap_days asc, position asc, other_position asc
        ) filter (where is_link) as links,
        array_agg(array[position, other_position, strength]) filter (where not is_link) as objections
    from {{ ref('bankdedup', 'int_piece_links') }}
    group by application_id
),

-- oldest[n] is the oldest piece of the account that piece n is in.
linked as (
    select
        application_id,
        unnest(everyone.positions) as position,
        unnest((
            with recursive steps as (
                select
                    1 as step,
                    everyone.positions as oldest
                union all
                select
                    steps.step + 1 as step,
                    case
                        when ends.one = ends.other then steps.oldest
                        when exists (
                            select from generate_subscripts(evidence.objections, 1) as objection
                            where
                                steps.oldest[evidence.objections[objection][1]] in (ends.one, ends.other)
                                and steps.oldest[evidence.objections[objection][2]] in (ends.one, ends.other)
                                and steps.oldest[evidence.objections[objection][1]]
                                != steps.oldest[evidence.objections[objection][2]]
                                and evidence.objections[objection][3] >= evidence.links[steps.step][3]
                        ) then steps.oldest
                        else array_replace(steps.oldest, greatest(ends.one, ends.other), least(ends.one, ends.other))
                    end as oldest
                from steps
                cross join lateral (
                    select
                        steps.oldest[evidence.links[steps.step][1]] as one,
                        steps.oldest[evidence.links[steps.step][2]] as other
                ) as ends
                where steps.step <= array_length(evidence.links, 1)
            )

            select steps.oldest from steps
            where steps.step > coalesce(array_length(evidence.links, 1), 0)
        )) as oldest_position
    from (
        select
            application_id,
            array_agg(position order by position) as positions
        from {{ ref('bankdedup', 'int_pieces') }}
        group by application_id
    ) as everyone
    left join evidence using (application_id)
),

-- Manual entries that name no account belong to the application's account, if it has only one.
placed as (
    select
        application_id,
        pieces.piece_id,
        pieces.label,
        position,
        kinds.is_unplaced,
        case
            when
                kinds.is_unplaced
                and min(linked.oldest_position) filter (where not kinds.is_unplaced) over application
                = max(linked.oldest_position) filter (where not kinds.is_unplaced) over application
                then min(linked.oldest_position) filter (where not kinds.is_unplaced) over application
            else linked.oldest_position
        end as oldest_position
    from {{ ref('bankdedup', 'int_pieces') }} as pieces
    inner join linked using (application_id, position)
    cross join lateral (
        select pieces.source = 'manual' and pieces.account_digits is null and not pieces.is_moved as is_unplaced
    ) as kinds
    window application as (partition by application_id)
),

-- A label that is of several accounts stays the name of its oldest stream.
named as (
    select
        *,
        case
            when oldest_position = first_value(oldest_position) over (same_label order by position) then label
            else first_value(piece_id) over (partition by application_id, label, oldest_position order by position)
        end as stream_id,
        min(oldest_position) over same_label != max(oldest_position) over same_label as is_label_split
    from placed
    window same_label as (partition by application_id, label)
)

select
    application_id,
    piece_id,
    stream_id,
    is_label_split,
    {{ scoped_id('application_id', 'first_value(stream_id) over account') }} as account_id
from named
window account as (partition by application_id, oldest_position order by position != oldest_position, position)
