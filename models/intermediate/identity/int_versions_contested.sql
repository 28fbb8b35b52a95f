-- One row per version whose standing is in question: it shares an id with another, a source has removed it,
-- or the ruling snapshot lacks it or another row of its amount. Every other version simply is a row.
with versions as (
    select
        versions.*,
        claims.pull_id,
        coalesce(claims.kind, 'sync') as kind,
        coalesce(claims.has_unique_ids, true) as has_unique_ids,
        coalesce(claims.verdict = 'proven', false) as is_proven,
        coalesce(claims.verdict = 'suspect' or claims.is_interim, false) as is_provisional,
        coalesce(
            not ruling.pull_claim_ids && (versions.claim_id || versions.earlier_claim_ids)
            and (
                ruling.as_of >= versions.last_seen_at
                or claims.is_interim
                or (claims.kind = 'snapshot' and claims.listed_days @> ruling.listed_date)
            )
            -- A bank may close several statements in a day. Each then holds its own part of that day.
            and (
                ruling.adds_up and claims.difference = 0
                and (ruling.first_date = claims.last_date or ruling.last_date = claims.first_date)
                and ruling.opening_balance != claims.opening_balance and ruling.closing_balance != claims.closing_balance
            ) is not true,
            false
        ) as is_unlisted,
        -- What the ruling snapshot's silence about this version means, if it has the standing to mean anything.
        case
            when not ruling.is_final then null
            when claims.is_interim then 'replaced_by_final'
            when ruling.is_suspect then null
            when claims.verdict = 'suspect' and ruling.is_proven then 'better_reading'
            when ruling.as_of < versions.last_seen_at then null
            when ruling.is_correction then 'corrected'
            -- Two statements that each add up from different openings may be of two accounts.
            when claims.difference = 0 and ruling.opening_balance != claims.opening_balance then null
            when ruling.is_proven or versions.status = 'pending' then 'withdrawn'
            else 'unconfirmed'
        end as silence,
        case
            when removals.is_from_any_stream or versions.stream_id = any(removals.stream_ids) then removals.removed_at
        end as removed_at
    from {{ ref('int_versions_unioned') }} as versions
    left join {{ ref('int_claims') }} as claims
        on versions.application_id = claims.application_id and versions.claim_id = claims.claim_id
    left join {{ ref('int_ruling_pulls') }} as ruling
        on
            versions.application_id = ruling.application_id
            and versions.stream_id = ruling.stream_id
            and coalesce(versions.listed_date, versions.posted_date) = ruling.listed_date
    left join {{ ref('int_removals') }} as removals
        on
            versions.application_id = removals.application_id
            and versions.source = removals.source
            and versions.external_id = removals.external_id
    where versions.action is distinct from 'remove'
),

by_amount as (
    select
        *,
        bool_or(is_unlisted) over (partition by application_id, amount, stream_id) as has_unlisted_peer
    from versions
),

by_key as (
    select
        *,
        count(*) over same_key > 1 or bool_or(has_unlisted_peer) over same_key or removed_at is not null as is_contested
    from by_amount
    window same_key as (partition by application_id, row_key)
)

select * from by_key
where is_contested
