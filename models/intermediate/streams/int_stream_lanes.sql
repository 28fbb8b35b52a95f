-- One row per stream, with its lane: the account's streams that are seen to date a transaction the same way.
-- Within a lane, a repeated amount on two days is two transactions. Until rows show otherwise, a stream is its own lane.
with leads as (
    select distinct on (shared.application_id, shared.stream_id)
        shared.application_id,
        shared.stream_id,
        case
            when shared.earlier_count <= 0.01 * shared.shared_count then 'posting'
            when shared.earlier_count < 0.95 * shared.shared_count then 'purchase'
            else 'earlier by ' || round(shared.total_lead_days / shared.earlier_count)
        end as date_basis
    from (
        select
            application_id,
            stream_id,
            other_stream_id,
            earlier_count,
            total_lead_days,
            greatest(shared_count, mirrored_count) as shared_count
        from {{ ref('int_stream_overlaps') }}
    ) as shared
    where shared.shared_count >= 25
    order by shared.application_id asc, shared.stream_id asc, 1.0 * shared.earlier_count / shared.shared_count desc, shared.other_stream_id asc
)

select
    accounts.application_id,
    accounts.stream_id,
    leads.date_basis,
    bit_or(accounts.stream_bit) over (
        partition by accounts.application_id, accounts.account_id, coalesce(leads.date_basis, accounts.stream_id)
    ) as lane_bits
from {{ ref('int_stream_accounts') }} as accounts
left join leads on accounts.application_id = leads.application_id and accounts.stream_id = leads.stream_id
