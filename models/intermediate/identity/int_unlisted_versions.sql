-- One row per version that the ruling snapshot of its day lacks, with what that silence means, if anything.
select
    versions.application_id,
    versions.stream_id,
    versions.row_key,
    versions.fingerprint,
    versions.amount,
    versions.status,
    case
        when not ruling.is_whole or ruling.is_interim or not ruling.complete_days @> days.listed_date then null
        when claims.is_interim then 'replaced_by_final'
        when ruling.balance_status = 'suspect' then null
        when claims.balance_status = 'suspect' and ruling.proven_days @> days.listed_date then 'better_reading'
        when ruling.as_of < versions.last_seen_at then null
        when ruling.is_correction then 'corrected'
        -- Two statements that each add up from different openings may be of two accounts.
        when claims.difference = 0 and ruling.opening_balance != claims.opening_balance then null
        when ruling.proven_days @> days.listed_date or versions.status = 'pending' then 'withdrawn'
        else 'unconfirmed'
    end as silence
from {{ ref('bankdedup', 'int_versions_unioned') }} as versions
-- Nearly every version was last seen in the snapshot that rules its day.
inner join {{ ref('bankdedup', 'int_ruling_pulls') }} as days
    on
        versions.application_id = days.application_id
        and versions.stream_id = days.stream_id
        and coalesce(versions.listed_date, versions.posted_date) = days.listed_date
        and versions.claim_id != days.claim_id
inner join {{ ref('bankdedup', 'int_claims') }} as ruling
    on days.application_id = ruling.application_id and days.claim_id = ruling.claim_id
inner join {{ ref('bankdedup', 'int_claims') }} as claims
    on versions.application_id = claims.application_id and versions.claim_id = claims.claim_id
where
    not ruling.pull_claim_ids && (versions.claim_id || versions.earlier_claim_ids)
    and (
        ruling.as_of >= versions.last_seen_at
        or claims.is_interim
        or (claims.kind = 'snapshot' and claims.listed_days @> days.listed_date)
    )
    and (ruling.continues_after >= claims.last_date) is not true
    -- A bank may close several statements in a day. Each then holds its own part of that day.
    and (
        ruling.difference = 0 and claims.difference = 0
        and (ruling.first_date = claims.last_date or ruling.last_date = claims.first_date)
        and ruling.opening_balance != claims.opening_balance and ruling.closing_balance != claims.closing_balance
    ) is not true
