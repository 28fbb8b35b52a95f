-- One row: a digest of everything besides the data that findings and the stored copy depend on.
with analysis as (
    select md5(concat('{{ project_digest() }}', string_agg(cast(risk as text), '' order by risk.rule_order))) as digest
    from {{ ref('bankdedup', 'stg_policy__repeat_risk') }} as risk
),

priorities as (
    select string_agg(cast(ranks as text), '' order by ranks.source, ranks.account_type) as digest
    from {{ ref('bankdedup', 'stg_policy__source_priority') }} as ranks
)

select
    analysis.digest as analysis_policy,
    md5(concat(analysis.digest, priorities.digest)) as storage_policy
from analysis
cross join priorities
