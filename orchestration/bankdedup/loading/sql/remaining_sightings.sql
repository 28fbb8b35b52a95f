-- What is left of the versions that a delivery held, once its sightings are taken out.
with sightings as (
    select
        known.fingerprint,
        known.format,
        seen.claim_id,
        seen.line_number,
        claims.delivery_id,
        coalesce(claims.delivery_id = %(delivery_id)s, false) as is_forgotten,
        -- A plain insert has no claim to date it. Its times are those of the version that no claim accounts for.
        coalesce(claims.as_of, case when seen.position = 1 then known.last_seen_at else known.first_seen_at end)
            as seen_at,
        case when known.first_seen_at < min(claims.as_of) over version then known.first_seen_at end as inserted_at
    from source_rows as known
    cross join lateral unnest(
        known.claim_id || known.earlier_claim_ids, known.line_number || known.earlier_line_numbers
    )
        with ordinality as seen (claim_id, line_number, position)
    left join delivery_accounts as claims on claims.application_id = %(application)s and seen.claim_id = claims.claim_id
    where
        known.application_id = %(application)s
        and known.claim_id || known.earlier_claim_ids && array(
            select own.claim_id from delivery_accounts as own
            where own.application_id = %(application)s and own.delivery_id = %(delivery_id)s
        )
    window version as (partition by known.fingerprint, known.format)
),

remaining as (
    select
        fingerprint,
        format,
        bool_and(is_forgotten) as is_gone,
        min(least(seen_at, inserted_at)) filter (where not is_forgotten) as first_seen_at,
        max(seen_at) filter (where not is_forgotten) as last_seen_at,
        array_agg(claim_id order by seen_at desc, claim_id desc, line_number desc)
        filter (where not is_forgotten) as claim_ids,
        array_agg(line_number order by seen_at desc, claim_id desc, line_number desc)
        filter (where not is_forgotten) as line_numbers,
        array_agg(delivery_id order by seen_at desc, claim_id desc, line_number desc)
        filter (where not is_forgotten) as delivery_ids
    from sightings
    group by fingerprint, format
),

versions as (
    select
        fingerprint,
        format,
        is_gone,
        first_seen_at,
        last_seen_at,
        claim_ids[1] as claim_id,
        line_numbers[1] as line_number,
        delivery_ids[1] as delivery_id,
        nullif(claim_ids[2:], '{}') as earlier_claim_ids,
        nullif(line_numbers[2:], '{}') as earlier_line_numbers
    from remaining
)

select
    count(*) filter (where is_gone) as removed_versions,
    count(*) filter (where not is_gone) as shared_versions,
    cast(json_agg(versions) filter (where is_gone) as text) as gone,
    cast(json_agg(versions) filter (where not is_gone) as text) as shared
from versions
