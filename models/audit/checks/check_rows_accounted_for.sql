-- One row per claim whose rows are not all stored, and per stored version that no transaction stands for.
with counts as (
    select
        application_id,
        claim_id,
        row_count as delivered,
        0 as stored
    from {{ ref('bankdedup', 'int_claims_dated') }}
    where row_count is not null
    union all
    select
        application_id,
        unnest(claim_id || earlier_claim_ids) as claim_id,
        null as delivered,
        1 as stored
    from {{ ref('bankdedup', 'int_versions_unioned') }}
),

versions as (
    select
        application_id,
        coalesce(statuses.transaction_id, versions.row_key) as transaction_id,
        0 as shown
    from {{ ref('bankdedup', 'int_stream_versions') }} as versions
    left join {{ ref('bankdedup', 'int_version_statuses') }} as statuses using (application_id, fingerprint)
    where versions.action is distinct from 'remove'
    union all
    select
        application_id,
        transaction_id,
        1 as shown
    from {{ ref('bankdedup', 'int_rows_matched') }}
)

select
    application_id,
    'claim ' || claim_id as subject,
    format('%s rows were delivered, and %s are stored', sum(delivered), sum(stored)) as problem
from counts
group by application_id, claim_id
having sum(delivered) != sum(stored)
union all
select
    application_id,
    'transaction ' || transaction_id as subject,
    format('%s stored versions appear as %s rows', count(*) - sum(shown), sum(shown)) as problem
from versions
group by application_id, transaction_id
having sum(shown) != 1 or count(*) = 1
