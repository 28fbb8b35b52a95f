-- One row per row, placed in its account, with what the account's other streams say about its day.
-- From here on everything is live: a row from a plain insert takes part before any build has seen it.
with joined as (
    select
        stream_rows.application_id,
        coalesce(streams.account_id, {{ scoped_id('stream_rows.application_id', 'stream_rows.stream_id') }}) as account_id,
        stream_rows.stream_id,
        stream_rows.transaction_id,
        stream_rows.source,
        stream_rows.external_id,
        stream_rows.posted_date,
        stream_rows.purchase_date,
        -- A row that is dated before its lane's first day was posted on that day or after it.
        greatest(stream_rows.posted_date, streams.first_listed_date) as match_date,
        stream_rows.listed_date,
        case when streams.amount_sign = -1 then -stream_rows.amount else stream_rows.amount end as amount,
        coalesce(nullif(stream_rows.currency, 'XXX'), streams.currency, 'XXX') as currency,
        stream_rows.description,
        stream_rows.balance,
        stream_rows.confidence,
        stream_rows.delivery_id,
        stream_rows.line_number,
        case
            when findings.decision = 'distinct' and stream_rows.stated_status = 'posted' then 'posted'
            when streams.is_excluded or findings.match_reason = 'replaced' then 'removed'
            else stream_rows.status
        end as status,
        case when streams.is_excluded then 'account_excluded' else stream_rows.removal_reason end as removal_reason,
        findings.follows_id,
        findings.match_reason as found_reason,
        findings.review_reason as found_review_reason,
        findings.is_risky_repeat,
        findings.decision,
        findings.merged_into_id,
        findings.is_followed,
        findings.tie_rank,
        findings.is_first_of_payee,
        -- The order of choice within a group: a person's decision, not suspect, priority, the fresher stream.
        case when findings.is_chosen then 0 when stream_rows.claim_id = any(streams.suspect_claim_ids) then 2 else 1 end as standing,
        streams.priority,
        streams.freshness_rank,
        coalesce(streams.stream_bit, 1) as stream_bit,
        coalesce(streams.lane_bits, 1) as lane_bits,
        streams.is_statement,
        streams.feed_bits,
        streams.by_purchase_bits,
        streams.edges,
        streams.covered_bits,
        streams.reached_bits,
        streams.proven_bits
    from {{ ref('int_stream_rows') }} as stream_rows
    left join {{ ref('int_streams_ranked') }} as streams
        on stream_rows.application_id = streams.application_id and stream_rows.stream_id = streams.stream_id
    left join {{ ref('int_row_findings') }} as findings
        on stream_rows.application_id = findings.application_id and stream_rows.transaction_id = findings.transaction_id
    where not exists (
        select from {{ ref('stg_deliveries__unnoticed') }} as newer
        where
            newer.application_id = stream_rows.application_id
            and newer.row_key = stream_rows.row_key
            and newer.last_seen_at > stream_rows.last_seen_at
            and newer.action is distinct from 'remove'
    )
)

select
    application_id,
    account_id,
    stream_id,
    transaction_id,
    source,
    external_id,
    posted_date,
    purchase_date,
    match_date,
    listed_date,
    amount,
    currency,
    description,
    balance,
    confidence,
    delivery_id,
    line_number,
    status,
    removal_reason,
    follows_id,
    found_reason,
    found_review_reason,
    is_risky_repeat,
    decision,
    merged_into_id,
    is_followed,
    tie_rank,
    is_first_of_payee,
    standing,
    priority,
    freshness_rank,
    stream_bit,
    lane_bits,
    -- A row that takes no part in pairing is an island of its own.
    case when status != 'posted' or follows_id is not null or decision = 'distinct' then transaction_id end as solitary_id,
    coalesce(
        case
            when by_purchase_bits = 0 or purchase_date is null then covered_bits[width_bucket(match_date, edges)]
            else
                (coalesce(covered_bits[width_bucket(match_date, edges)], 0) & ~by_purchase_bits)
                | (coalesce(covered_bits[width_bucket(purchase_date, edges)], 0) & by_purchase_bits)
        end,
        0
    ) as covered_bits,
    coalesce(reached_bits[width_bucket(match_date, edges)], 0) as reached_bits,
    coalesce(proven_bits[width_bucket(match_date, edges)], 0) as proven_bits,
    is_statement and amount > 0 and covered_bits[width_bucket(match_date, edges)] & feed_bits != 0 as is_checkable_deposit
from joined
