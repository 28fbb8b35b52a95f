-- One row per posted row, with its account and the sign that its stream calls for.
select
    stream_rows.application_id,
    streams.account_id,
    stream_rows.stream_id,
    stream_rows.transaction_id,
    stream_rows.posted_date,
    stream_rows.listed_date,
    stream_rows.amount * streams.amount_sign as amount,
    stream_rows.description,
    stream_rows.confidence,
    stream_rows.line_number,
    stream_rows.claim_id || stream_rows.earlier_claim_ids as claim_ids
from {{ ref('bankdedup', 'int_stream_rows') }} as stream_rows
inner join {{ ref('bankdedup', 'int_streams') }} as streams
    on stream_rows.application_id = streams.application_id and stream_rows.stream_id = streams.stream_id
where stream_rows.status = 'posted' and not streams.is_excluded
