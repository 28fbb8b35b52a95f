{{ config(materialized='per_application') }}

-- One row per ordered pair of streams that could be one account: not listed side by side, and not in two currencies.
-- A few hundred rows say enough about a pair, so where more overlap, one amount in `sample_step` is compared.
with streams as not materialized (
    select
        streams.*,
        coverage.listed_days,
        1.0 * streams.row_count / {{ day_count('coverage.listed_days') }} as rows_per_day
    from {{ ref('bankdedup', 'int_streams_described') }} as streams
    inner join {{ ref('bankdedup', 'int_stream_coverage') }} as coverage
        on streams.application_id = coverage.application_id and streams.stream_id = coverage.stream_id
)

select
    one.application_id,
    one.stream_id,
    other.stream_id as other_stream_id,
    other.listed_days as other_listed_days,
    cast(greatest(
        1,
        floor(
            least(one.rows_per_day, other.rows_per_day) * {{ day_count('one.listed_days * other.listed_days') }} / 300
        )
    ) as integer) as sample_step
from streams as one
inner join streams as other on one.application_id = other.application_id
where
    one.stream_id != other.stream_id
    and not one.delivery_ids && other.delivery_ids
    and coalesce(one.currency = other.currency, true)
