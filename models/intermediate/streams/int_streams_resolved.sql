-- One row per stream, with its account. Links are applied strongest first, and one is skipped if it would put two
-- streams that must stay apart into one account. The recursion runs over one application's few streams.
with streams as (
    select
        application_id,
        array_agg(stream_id order by first_as_of, stream_id) as stream_ids
    from {{ ref('int_streams_described') }}
    group by application_id
),

links as (
    select
        application_id,
        array_agg(array[stream_id, other_stream_id] order by link_rank asc, common_count desc, stream_id asc, other_stream_id asc)
        filter (where link_rank is not null) as linked_pairs,
        count(*) filter (where link_rank = 1) as personal_link_count,
        array_agg(array[stream_id, other_stream_id]) filter (where is_apart and reason != 'other_number') as apart_pairs
    from {{ ref('int_account_links') }}
    group by application_id
),

resolved as (
    select
        streams.application_id,
        streams.stream_ids,
        (
            -- roots[n] is the oldest stream of the account that stream n belongs to so far.
            with recursive steps (step, roots) as (
                select
                    1,
                    streams.stream_ids
                union all
                select
                    steps.step + 1,
                    case
                        when ends.one = ends.other then steps.roots
                        when steps.step > links.personal_link_count and exists (
                            select from generate_subscripts(links.apart_pairs, 1) as pair
                            where array[ends.one, ends.other] <@ array[
                                steps.roots[array_position(streams.stream_ids, links.apart_pairs[pair][1])],
                                steps.roots[array_position(streams.stream_ids, links.apart_pairs[pair][2])]
                            ]
                        ) then steps.roots
                        when array_position(streams.stream_ids, ends.one) < array_position(streams.stream_ids, ends.other)
                            then array_replace(steps.roots, ends.other, ends.one)
                        else array_replace(steps.roots, ends.one, ends.other)
                    end
                from steps
                cross join lateral (
                    select
                        steps.roots[array_position(streams.stream_ids, links.linked_pairs[steps.step][1])] as one,
                        steps.roots[array_position(streams.stream_ids, links.linked_pairs[steps.step][2])] as other
                    offset 0
                ) as ends
                where steps.step <= array_length(links.linked_pairs, 1)
            )

            select steps.roots from steps
            order by steps.step desc
            limit 1
        ) as roots
    from streams
    left join links on streams.application_id = links.application_id
)

select
    application_id,
    unnest(stream_ids) as stream_id,
    unnest(roots) as root_stream_id
from resolved
