-- One row per row, in its account, with the sign that its stream calls for and the day by which it is matched.
select
    application_id,
    streams.account_id,
    streams.account_type,
    stream_id,
    stream_rows.transaction_id,
    stream_rows.source,
    stream_rows.external_id,
    stream_rows.posted_date,
    stream_rows.purchase_date,
    stream_rows.listed_date,
    -- A stream that runs early is set right. A row dated long before its statement's period was posted within it.
    greatest(stream_rows.posted_date, stream_rows.listed_date - {{ var('max_shift_days') }}) + streams.early_days
        as match_date,
    case when streams.amount_sign = -1 then -stream_rows.amount else stream_rows.amount end as amount,
    coalesce(nullif(stream_rows.currency, 'XXX'), streams.currency) as currency,
    stream_rows.description,
    stream_rows.balance,
    stream_rows.confidence,
    case when streams.is_excluded then 'removed' else stream_rows.status end as status,
    stream_rows.stated_status,
    case when streams.is_excluded then 'account_excluded' else stream_rows.removal_reason end as removal_reason,
    streams.date_group,
    streams.has_rivals,
    streams.freshness_rank,
    streams.continued_stream_id,
    streams.continued_days,
    streams.proven_days @> stream_rows.listed_date as is_proven,
    coalesce(stream_rows.claim_id = any(streams.suspect_claim_ids), false) as is_suspect,
    stream_rows.loaded_at,
    stream_rows.delivery_id,
    stream_rows.line_number,
    stream_rows.claim_id || stream_rows.earlier_claim_ids as claim_ids
from {{ ref('bankdedup', 'int_stream_rows') }} as stream_rows
inner join {{ ref('bankdedup', 'int_streams') }} as streams using (application_id, stream_id)
