-- One row per kind of cash-flow row, with all of its keywords and patterns.
select
    lower(trim(kind)) as kind,
    array_agg(distinct '%' || lower(coalesce(keyword, '') collate "C") || '%') as keywords,
    string_agg('(?:' || pattern || ')', '|' order by pattern) as pattern
from {{ ref('cashflow_patterns') }}
group by lower(trim(kind))
