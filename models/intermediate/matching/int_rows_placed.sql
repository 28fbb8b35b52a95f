-- One row per row, placed in its account, with what the account's streams say about its day.
-- From here on everything is live: a row from a plain insert takes part before any build has seen it.
--
-- Each later model sorts these rows once, and its time goes by the number of columns. So keys are folded into
-- integers, and what is known about only a few rows travels as one value, `finding`.
{% set match_date -%}
    greatest(stream_rows.posted_date + coalesce(streams.early_days, 0), streams.first_listed_date)
{%- endset %}
{% set day = "width_bucket(" ~ match_date ~ ", streams.edges)" %}
{% set currency = "coalesce(nullif(stream_rows.currency, 'XXX'), streams.currency, 'XXX')" %}
{% set status %}
    case
        when findings.decision = 'distinct' and stream_rows.stated_status = 'posted' then 'posted'
        when streams.is_excluded or findings.match_reason = 'replaced' then 'removed'
        else stream_rows.status
    end
{% endset %}

select
    stream_rows.application_id,
    -- Only rows of one account, currency and amount can pair. A row that takes no part has a bucket of its own.
    case
        when {{ status }} != 'posted' or findings.follows_id is not null or findings.decision = 'distinct'
            then uuid_hash_extended(stream_rows.transaction_id, 0)
        else hash_numeric_extended(
            stream_rows.amount,
            hashtextextended({{ currency }}, coalesce(streams.account_seed, hashtextextended(stream_rows.stream_id, 0)))
            -- The hash of a number leaves out its sign.
            / 2 + case when (stream_rows.amount < 0) = (coalesce(streams.amount_sign, 1) < 0) then 0 else 1 end
        )
    end as bucket,
    -- A stream that runs early is set right. A row that is dated before its lane's first day was not posted before it.
    {{ match_date }} as match_date,
    coalesce(streams.stream_bit, 1) as stream_bit,
    coalesce(findings.tie_rank, 0) as tie_rank,
    stream_rows.transaction_id,
    coalesce(streams.lane_bits, 1) as lane_bits,
    coalesce(
        case
            when streams.by_purchase_bits = 0 or stream_rows.purchase_date is null then streams.covered_bits[{{ day }}]
            else
                (coalesce(streams.covered_bits[{{ day }}], 0) & ~streams.by_purchase_bits)
                | (
                    coalesce(streams.covered_bits[width_bucket(stream_rows.purchase_date, streams.edges)], 0)
                    & streams.by_purchase_bits
                )
        end,
        0
    ) as covered_bits,
    coalesce(streams.reached_bits[{{ day }}], 0) as reached_bits,
    coalesce(streams.proven_bits[{{ day }}], 0) as proven_bits,
    -- The order of choice within a group: a person's decision, not suspect, priority, the fresher stream.
    coalesce(streams.preference, 0) + case
        when findings.is_chosen then -{{ standing_step() }}
        when stream_rows.claim_id = any(streams.suspect_claim_ids) then {{ standing_step() }}
        else 0
    end as choice_rank,
    case
        when streams.source = 'manual' then 'awaiting_bank'
        -- A forgery can add up too.
        when
            streams.is_statement
            and stream_rows.amount * streams.amount_sign > 0
            and streams.covered_bits[{{ day }}] & streams.feed_bits != 0
            then 'statement_only_deposit'
    end as review_reason_if_alone,
    findings.finding,
    coalesce(streams.account_id, {{ scoped_id('stream_rows.application_id', 'stream_rows.stream_id') }}) as account_id,
    stream_rows.stream_id,
    stream_rows.source,
    stream_rows.external_id,
    stream_rows.posted_date,
    stream_rows.purchase_date,
    stream_rows.listed_date,
    case when streams.amount_sign = -1 then -stream_rows.amount else stream_rows.amount end as amount,
    {{ currency }} as currency,
    stream_rows.description,
    stream_rows.balance,
    stream_rows.confidence,
    stream_rows.delivery_id,
    stream_rows.line_number,
    {{ status }} as status,
    case when streams.is_excluded then 'account_excluded' else stream_rows.removal_reason end as removal_reason,
    streams.priority
-- Citus runs a union on the workers only if no plain table comes first in a left join above it.
from {{ unmerged(ref('bankdedup', 'int_stream_rows')) }} as stream_rows
left join {{ unmerged(ref('bankdedup', 'int_streams_ranked')) }} as streams
    on stream_rows.application_id = streams.application_id and stream_rows.stream_id = streams.stream_id
left join {{ unmerged(ref('bankdedup', 'int_row_findings'), row_as='finding') }} as findings
    on stream_rows.application_id = findings.application_id and stream_rows.transaction_id = findings.transaction_id
where not exists (
    select from {{ ref('bankdedup', 'stg_deliveries__unnoticed') }} as newer
    where
        newer.application_id = stream_rows.application_id
        and newer.row_key = stream_rows.row_key
        and newer.last_seen_at > stream_rows.last_seen_at
        and newer.action is distinct from 'remove'
)
