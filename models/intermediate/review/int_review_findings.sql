{{ config(materialized='per_application') }}

-- One row per review item that is about a statement, a stream or an account, and that nobody has accepted yet.
with findings as (
    select
        *,
        {{ scoped_id('application_id', 'kind || subject') }} as item_id
    from (
        select * from {{ ref('bankdedup', 'int_statement_findings') }}
        union all
        select * from {{ ref('bankdedup', 'int_coverage_findings') }}
        union all
        select * from {{ ref('bankdedup', 'int_account_findings') }}
    ) as unioned
)

select * from findings
where not exists (
    select from {{ ref('bankdedup', 'stg_people__decisions') }} as decisions
    where decisions.application_id = findings.application_id and decisions.subject_id = findings.item_id
)
