{{ config(enabled=true) }}

-- Through `freshness`, which nothing reads, so that a failure here skips no model.
select * from {{ ref('bankdedup', 'freshness') }}
where fault like 'The refresh failed%'
