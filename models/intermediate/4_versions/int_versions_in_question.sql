-- One row per version that may not simply be a row: another has its key, the source has removed its id, or a snapshot
-- lacks it or another version of its amount.
with versions as not materialized (
    select * from {{ ref('bankdedup', 'int_stream_versions') }}
),

shared_keys as (
    select
        application_id,
        row_key
    from versions
    group by application_id, row_key
    having count(*) > 1
),

-- Older Plaid responses do not say which account a removal is from.
removals as (
    select
        removals.application_id,
        removals.external_id,
        case when formats.ids_span_accounts then removals.source else removals.stream_id end as scope,
        max(removals.last_seen_at) as removed_at
    from versions as removals
    left join {{ ref('bankdedup', 'source_formats') }} as formats on removals.source = formats.format
    where removals.action = 'remove'
    group by removals.application_id, removals.external_id, scope
),

unlisted_amounts as (
    select distinct
        application_id,
        stream_id,
        amount,
        status
    from {{ ref('bankdedup', 'int_unlisted_versions') }}
),

in_question as (
    select
        versions.*,
        removals.removed_at
    from versions
    left join shared_keys
        on versions.application_id = shared_keys.application_id and versions.row_key = shared_keys.row_key
    left join removals
        on
            versions.application_id = removals.application_id
            and versions.external_id = removals.external_id
            and removals.scope in (versions.source, versions.stream_id)
    left join unlisted_amounts
        on
            versions.application_id = unlisted_amounts.application_id
            and versions.stream_id = unlisted_amounts.stream_id
            and versions.amount = unlisted_amounts.amount
            and versions.status = unlisted_amounts.status
    where
        versions.action is distinct from 'remove'
        and (shared_keys.row_key is not null or removals.scope is not null or unlisted_amounts.amount is not null)
)

select
    in_question.*,
    claims.pull_id,
    coalesce(claims.kind, 'sync') as kind,
    coalesce(claims.has_unique_ids, true) as has_unique_ids,
    coalesce(claims.balance_status = 'proven', false) as is_proven,
    coalesce(claims.balance_status = 'suspect' or claims.is_interim, false) as is_provisional,
    coalesce(in_question.posted_date <= claims.continues_after, false) as is_carried_over,
    unlisted.fingerprint is not null as is_unlisted,
    unlisted.absence_reason
from in_question
left join {{ ref('bankdedup', 'int_claims') }} as claims
    on in_question.application_id = claims.application_id and in_question.claim_id = claims.claim_id
left join {{ ref('bankdedup', 'int_unlisted_versions') }} as unlisted
    on in_question.application_id = unlisted.application_id and in_question.fingerprint = unlisted.fingerprint
