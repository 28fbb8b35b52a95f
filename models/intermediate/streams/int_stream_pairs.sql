-- One row per ordered pair of streams that could be one account: not listed side by side, and not in two currencies.
select
    streams.application_id,
    streams.stream_id,
    others.stream_id as other_stream_id,
    coverage.listed_days as other_listed_days
from {{ ref('int_streams_described') }} as streams
inner join {{ ref('int_streams_described') }} as others on streams.application_id = others.application_id
inner join {{ ref('int_stream_coverage') }} as coverage
    on others.application_id = coverage.application_id and others.stream_id = coverage.stream_id
where
    streams.stream_id != others.stream_id
    and not streams.delivery_ids && others.delivery_ids
    and coalesce(streams.currency = others.currency, true)
