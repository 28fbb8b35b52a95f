{{ config(materialized='per_application', meta={'key': ['transaction_id'], 'only_with': 'int_numbered_rows'}) }}

-- One row per copy of a cheque or an instalment that streams date far apart under one number, with the last date.
-- One gives the day on which it was written or bought. Matched on that day, it could take another's counterpart.
{% set number = 'application_id, account_id, amount, cheque_number, instalment, plan_key' -%}
with numbered as (
    select
        *,
        case when cheque_number is null then payee_key end as plan_key
    from {{ ref('bankdedup', 'int_numbered_rows') }}
),

spans as (
    select
        *,
        min(posted_date) over same_number as first_date,
        max(match_date) over same_number as last_date,
        count(*) over same_number as copy_count,
        count(*) over (partition by {{ number }}, stream_id) as listed_count,
        -- The `2/4` of an address never changes.
        min(instalment) over same_plan != max(instalment) over same_plan as is_instalment
    from numbered
    window
        same_number as (partition by {{ number }}),
        same_plan as (partition by application_id, account_id, amount, instalment[2])
),

judged as (
    select
        spans.*,
        max(spans.listed_count) over same_number > 1 as is_repeated,
        -- A cheque that bounced may be presented again, but a stream that covers both days would then have both.
        bool_or(
            streams.covered_days @> case when match_date = last_date then first_date else last_date end
        ) over same_number as is_seen_once
    from spans
    inner join {{ ref('bankdedup', 'int_streams') }} as streams using (application_id, account_id, stream_id)
    where spans.copy_count > 1 and spans.last_date - spans.first_date > {{ var('max_shift_days') }}
    window same_number as (partition by {{ number }})
)

select
    application_id,
    transaction_id,
    last_date as posting_date
from judged
where
    not is_repeated and case
        when cheque_number is not null then is_seen_once and last_date - first_date <= {{ var('max_posting_lag_days') }}
        -- An instalment posts a month later for each number. After a year, a number could be a date come round again.
        else is_instalment and last_date - first_date <= 31 * least(instalment[1], 11)
    end
