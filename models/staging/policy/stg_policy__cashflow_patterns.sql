-- One row per kind of wording, over both seeds: its keywords in the form that `like` takes, and its patterns as one.
with patterns as (
    select
        kind,
        keyword,
        pattern
    from {{ policy_seed('cashflow_patterns') }}
    union all
    select
        kind,
        keyword,
        pattern
    from {{ policy_seed('category_patterns') }}
)

select
    lower(trim(kind)) as kind,
    array_agg(distinct '%' || lower(coalesce(keyword, '') collate "C") || '%') as keywords,
    string_agg('(?:' || pattern || ')', '|' order by pattern) as pattern
from patterns
group by lower(trim(kind))
