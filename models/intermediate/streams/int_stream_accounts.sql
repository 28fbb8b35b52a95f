{{ config(materialized='per_application', meta={'key': ['stream_id']}) }}

-- One row per stream, with its account's id, type and currency, and its own position among that account's streams.
with streams as (
    select
        streams.*,
        resolved.root_stream_id,
        streams.source = 'manual' and streams.account_digits is null as is_unplaced
    from {{ ref('bankdedup', 'int_streams_described') }} as streams
    inner join {{ ref('bankdedup', 'int_streams_resolved') }} as resolved
        on streams.application_id = resolved.application_id and streams.stream_id = resolved.stream_id
),

-- Manual entries that name no account belong to the application's account, if it has only one.
placed as (
    select
        *,
        case
            when is_unplaced and min(root_stream_id) filter (where not is_unplaced) over application
                = max(root_stream_id) filter (where not is_unplaced) over application
                then min(root_stream_id) filter (where not is_unplaced) over application
            else root_stream_id
        end as account_key_stream_id
    from streams
    window application as (partition by application_id)
)

select
    application_id,
    stream_id,
    {{ scoped_id('application_id', 'account_key_stream_id') }} as account_id,
    first_value(account_type) over (account order by account_type is null, first_as_of, stream_id) as account_type,
    coalesce(first_value(currency) over (account order by currency is null, first_as_of, stream_id), 'XXX') as currency,
    cast(1 as bigint)
    << cast((row_number() over (account order by first_as_of, stream_id) - 1) % 63 as integer) as stream_bit,
    cast(row_number() over (account order by last_as_of desc, stream_id asc) as integer) as freshness_rank
from placed
window account as (partition by application_id, account_key_stream_id)
