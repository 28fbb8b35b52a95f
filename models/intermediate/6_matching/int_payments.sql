-- One row per pair that is a copy of another, with the pair that its payment is known by. A copy of a copy is followed
-- to the end. Where decisions lead round in a circle, the circle is one payment.
with copies as not materialized (
    select
        application_id,
        pair_id,
        original_pair_id,
        cast(row_number() over (partition by application_id order by pair_id) as integer) as position
    from {{ ref('bankdedup', 'int_pair_outcomes') }}
    where original_pair_id is not null
),

-- next_positions[n] is the copy that copy n points to, or n itself if it points to no copy.
routes as (
    select
        copies.application_id,
        array_agg(copies.pair_id order by copies.position) as pair_ids,
        array_agg(copies.original_pair_id order by copies.position) as original_pair_ids,
        array_agg(coalesce(originals.position, copies.position) order by copies.position) as next_positions
    from copies
    left join copies as originals
        on copies.application_id = originals.application_id and copies.original_pair_id = originals.pair_id
    group by copies.application_id
)

select
    routes.application_id,
    routes.pair_ids[start] as pair_id,
    routes.original_pair_ids[(
        with recursive walk as (
            select
                array[start] as path,
                routes.next_positions[start] as next_position
            union all
            select
                walk.path || walk.next_position as path,
                routes.next_positions[walk.next_position] as next_position
            from walk
            where walk.next_position != all(walk.path)
        )

        select min(position) from walk
        cross join unnest(walk.path[array_position(walk.path, walk.next_position):]) as position
    )] as payment_pair_id
from routes
cross join generate_subscripts(routes.pair_ids, 1) as start
