{{ config(materialized='per_application', meta={'key': ['fingerprint']}) }}

-- One row per version that the authoritative snapshot of its day lacks, with what that absence means, if anything.
-- A sound, whole snapshot beats a newer one that is suspect or partial. An interim report counts only if it adds up.
with ranked as (
    select
        *,
        count(*) over (partition by application_id, stream_id) as claim_count,
        row_number() over (
            partition by application_id, stream_id
            order by
                is_interim asc, balance_status = 'suspect' asc, is_whole desc, as_of desc, is_correction desc,
                pull_id asc, claim_id asc
        ) as precedence
    from {{ ref('bankdedup', 'int_claims') }}
),

days as (
    select distinct on (application_id, stream_id, listed_date)
        application_id,
        stream_id,
        {{ each_day('listed_days') }} as listed_date,
        claim_id
    from ranked
    where claim_count > 1 and kind = 'snapshot' and (not is_interim or balance_status = 'proven')
    order by application_id, stream_id, listed_date, precedence
)

select
    versions.application_id,
    versions.fingerprint,
    versions.stream_id,
    versions.amount,
    versions.status,
    case
        when not authority.is_whole or authority.is_interim or not authority.complete_days @> days.listed_date then null
        when own.is_interim then 'replaced_by_final'
        when authority.balance_status = 'suspect' then null
        when own.balance_status = 'suspect' and authority.proven_days @> days.listed_date then 'better_reading'
        when authority.as_of < versions.last_seen_at then null
        when authority.is_correction then 'corrected'
        -- Two statements that each add up from different openings may be of two accounts.
        when own.difference = 0 and authority.opening_balance != own.opening_balance then null
        when authority.proven_days @> days.listed_date or versions.status = 'pending' then 'withdrawn'
        else 'unconfirmed'
    end as absence_reason
from {{ ref('bankdedup', 'int_stream_versions') }} as versions
-- Nearly every version was last seen in the authoritative snapshot of its day.
inner join days
    on
        versions.application_id = days.application_id
        and versions.stream_id = days.stream_id
        and coalesce(versions.listed_date, versions.posted_date) = days.listed_date
        and versions.claim_id != days.claim_id
inner join {{ ref('bankdedup', 'int_claims') }} as authority
    on days.application_id = authority.application_id and days.claim_id = authority.claim_id
inner join {{ ref('bankdedup', 'int_claims') }} as own
    on versions.application_id = own.application_id and versions.claim_id = own.claim_id
where
    not authority.pull_claim_ids && (versions.claim_id || versions.earlier_claim_ids)
    and (
        authority.as_of >= versions.last_seen_at
        or own.is_interim
        or (own.kind = 'snapshot' and own.listed_days @> days.listed_date)
    )
    and (authority.continues_after >= own.last_date) is not true
    -- A bank may close several statements in a day. Each then holds its own part of that day.
    and (
        authority.difference = 0 and own.difference = 0
        and (authority.first_date = own.last_date or authority.last_date = own.first_date)
        and authority.opening_balance != own.opening_balance and authority.closing_balance != own.closing_balance
    ) is not true
