-- One row per account and covered day, with the authoritative stream:
-- the freshest complete claim, then priority. A claim that does not add up counts only where there is no other.
with spans as (
    select
        streams.application_id,
        streams.account_id,
        streams.stream_id,
        streams.source,
        ranked.priority,
        streams.proven_days,
        coalesce(claims.as_of, streams.last_as_of) as as_of,
        coalesce(claims.balance_status = 'suspect', false) as is_suspect,
        unnest(streams.covered_days * multirange(coalesce(claims.complete_days, '(,)'))) as days
    from {{ ref('bankdedup', 'int_streams') }} as streams
    inner join {{ ref('bankdedup', 'int_streams_ranked') }} as ranked
        on streams.application_id = ranked.application_id and streams.stream_id = ranked.stream_id
    left join {{ ref('bankdedup', 'int_claims') }} as claims
        on streams.application_id = claims.application_id and streams.stream_id = claims.stream_id
),

candidates as (
    select
        *,
        {{ each_day('days') }} as day
    from spans
)

select distinct on (application_id, account_id, day)
    application_id,
    account_id,
    day,
    stream_id,
    source,
    is_suspect,
    bool_or(proven_days @> day) over (partition by application_id, account_id, day) as is_proven
from candidates
order by application_id asc, account_id asc, day asc, is_suspect asc, as_of desc, priority asc, stream_id asc
