-- One row per stream that claims coverage, with the days that its claims add up to.
with claims as (
    select
        application_id,
        stream_id,
        range_agg(claimed_days) filter (where kind != 'notice') as claimed_days,
        range_agg(complete_days) as complete_days,
        range_agg(proven_days) as proven_days,
        bool_or(has_earlier_rows) as has_earlier_rows,
        bool_or(difference = 0) as has_proven_statement,
        array_agg(claim_id) filter (where balance_status = 'suspect') as suspect_claim_ids
    from {{ ref('bankdedup', 'int_claims') }}
    group by application_id, stream_id
),

streams as (
    select
        *,
        multirange({{ days_between('active_dates[1]', 'active_dates[cardinality(active_dates)]') }}) as row_days
    from {{ ref('bankdedup', 'int_streams_described') }}
)

select
    streams.application_id,
    streams.stream_id,
    streams.active_dates,
    coalesce(claims.claimed_days, streams.row_days) as claimed_days,
    case
        when streams.is_excluded or streams.source = 'manual' then '{}'
        else coalesce(claims.complete_days, streams.row_days)
    end as complete_days,
    case when streams.is_excluded then '{}' else coalesce(claims.proven_days, '{}') end as proven_days,
    coalesce(claims.has_earlier_rows, false) as has_earlier_rows,
    coalesce(claims.has_proven_statement, false) as has_proven_statement,
    claims.suspect_claim_ids
from streams
left join claims on streams.application_id = claims.application_id and streams.stream_id = claims.stream_id
