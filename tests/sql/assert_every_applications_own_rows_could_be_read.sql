{{ config(enabled=true, severity='warn') }}

-- Bad rows of one application do not fail the build. `freshness` names the application and the fault.
select * from {{ ref('bankdedup', 'freshness') }}
where fault not like 'The refresh failed%'
