{{ config(materialized='per_application', meta={'key': ['stream_id']}) }}

-- One row per stream, with everything known about it: its account, its sign, its lane and its coverage.
select
    streams.application_id,
    streams.stream_id,
    accounts.account_id,
    accounts.account_type,
    accounts.currency,
    streams.source,
    streams.format,
    streams.connection,
    streams.account_key,
    streams.account_digits,
    streams.account_name,
    streams.institution,
    streams.first_as_of,
    streams.last_as_of,
    streams.row_count,
    streams.gross_amount,
    streams.is_feed,
    streams.is_excluded,
    streams.is_listed_by_purchase,
    coverage.has_earlier_rows,
    accounts.stream_bit,
    accounts.freshness_rank,
    lanes.lane_bits,
    lanes.date_basis,
    lanes.early_days,
    -- A stream that lists rows from before its period chooses them by the true date, so its days need no moving.
    case when coverage.has_earlier_rows then 0 else lanes.early_days end as early_period_days,
    signs.amount_sign,
    coalesce(
        signs.sign_finding,
        -- Finicity's sign depends on a type that its responses do not give.
        case when streams.format = 'finicity' and accounts.account_type is null then 'signs_assumed' end
    ) as sign_finding,
    coverage.listed_days,
    coverage.covered_days,
    coverage.proven_days,
    coverage.outage_days,
    coverage.suspect_claim_ids
from {{ ref('bankdedup', 'int_streams_described') }} as streams
{% for model_name, alias in [
    ('int_stream_accounts', 'accounts'), ('int_stream_coverage', 'coverage'),
    ('int_stream_lanes', 'lanes'), ('int_stream_signs', 'signs'),
] -%}
inner join {{ ref(model_name) }} as {{ alias }}
    on streams.application_id = {{ alias }}.application_id and streams.stream_id = {{ alias }}.stream_id
{% endfor %}
