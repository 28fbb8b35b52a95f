{#
    One row per stream, with the oldest stream of its cluster.

    `pairs` names a CTE of stream pairs with link_rank, is_forced and is_apart. Links are applied lowest rank first.
    One that is not forced is skipped if it would put two streams that must stay apart into one cluster.
    The recursion runs over one application's few streams, and reads no table.
#}
{% macro cluster_streams(pairs) -%}
    select
        streams.application_id,
        unnest(streams.stream_ids) as stream_id,
        unnest((
            -- roots[n] is the oldest stream of the cluster that stream n belongs to so far.
            with recursive steps (step, roots) as (
                select 1, streams.stream_ids
                union all
                select
                    steps.step + 1,
                    case
                        when ends.one = ends.other then steps.roots
                        when steps.step > links.forced_count and exists (
                            select from generate_subscripts(links.apart, 1) as pair
                            where array[ends.one, ends.other] <@ array[
                                steps.roots[array_position(streams.stream_ids, links.apart[pair][1])],
                                steps.roots[array_position(streams.stream_ids, links.apart[pair][2])]
                            ]
                        ) then steps.roots
                        when array_position(streams.stream_ids, ends.one) < array_position(streams.stream_ids, ends.other)
                            then array_replace(steps.roots, ends.other, ends.one)
                        else array_replace(steps.roots, ends.one, ends.other)
                    end
                from steps
                cross join lateral (
                    select
                        steps.roots[array_position(streams.stream_ids, links.linked[steps.step][1])] as one,
                        steps.roots[array_position(streams.stream_ids, links.linked[steps.step][2])] as other
                ) as ends
                where steps.step <= array_length(links.linked, 1)
            )

            select steps.roots from steps
            order by steps.step desc
            limit 1
        )) as root_stream_id
    from (
        select
            application_id,
            array_agg(stream_id order by first_as_of, stream_id) as stream_ids
        from {{ ref('bankdedup', 'int_streams_described') }}
        group by application_id
    ) as streams
    left join (
        select
            application_id,
            array_agg(array[stream_id, other_stream_id] order by link_rank, stream_id, other_stream_id)
            filter (where link_rank is not null) as linked,
            count(*) filter (where is_forced) as forced_count,
            array_agg(array[stream_id, other_stream_id]) filter (where is_apart) as apart
        from {{ pairs }}
        group by application_id
    ) as links on streams.application_id = links.application_id
{%- endmacro %}
