-- One row per version whose standing is in question, and per version that could be the successor of one.
with doubts as not materialized (
    select * from {{ ref('bankdedup', 'int_version_doubts') }}
),

keys as (
    select
        application_id,
        row_key,
        max(removed_at) as removed_at
    from doubts
    group by application_id, row_key
),

amounts as (
    select distinct
        application_id,
        stream_id,
        amount,
        status
    from doubts
    where fingerprint is not null
),

contested as (
    select
        versions.*,
        keys.removed_at
    from {{ ref('bankdedup', 'int_versions_unioned') }} as versions
    left join keys on versions.application_id = keys.application_id and versions.row_key = keys.row_key
    left join amounts
        on
            versions.application_id = amounts.application_id
            and versions.stream_id = amounts.stream_id
            and versions.amount = amounts.amount
            and versions.status = amounts.status
    where versions.action is distinct from 'remove' and (keys.row_key is not null or amounts.amount is not null)
)

select
    contested.*,
    claims.pull_id,
    coalesce(claims.kind, 'sync') as kind,
    coalesce(claims.has_unique_ids, true) as has_unique_ids,
    coalesce(claims.balance_status = 'proven', false) as is_proven,
    coalesce(claims.balance_status = 'suspect' or claims.is_interim, false) as is_provisional,
    coalesce(contested.posted_date <= claims.continues_after, false) as is_carried_over,
    unlisted.fingerprint is not null as is_unlisted,
    unlisted.silence
from contested
left join {{ ref('bankdedup', 'int_claims') }} as claims
    on contested.application_id = claims.application_id and contested.claim_id = claims.claim_id
left join doubts as unlisted
    on contested.application_id = unlisted.application_id and contested.fingerprint = unlisted.fingerprint
