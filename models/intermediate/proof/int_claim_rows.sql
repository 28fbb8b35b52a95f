-- One row per posted row of each claim, for the streams that state balances.
select
    versions.application_id,
    versions.stream_id,
    coalesce(versions.listed_date, versions.posted_date) as listed_date,
    versions.amount,
    versions.balance,
    streams.has_running_balances,
    unnest(versions.claim_id || versions.earlier_claim_ids) as claim_id,
    unnest(versions.line_number || versions.earlier_line_numbers) as line_number
from {{ ref('bankdedup', 'int_versions_unioned') }} as versions
inner join (
    select
        application_id,
        stream_id,
        bool_or(has_running_balances) as has_running_balances
    from {{ ref('bankdedup', 'stg_deliveries__claims') }}
    where closing_balance is not null or has_running_balances
    group by application_id, stream_id
) as streams on versions.application_id = streams.application_id and versions.stream_id = streams.stream_id
where versions.status = 'posted'
