-- One row per pattern, with its keyword in the form that `like` takes.
select
    lower(trim(kind)) as kind,
    '%' || lower(coalesce(keyword, '') collate "C") || '%' as keyword,
    '(?:' || pattern || ')' as pattern
from {{ policy_seed('cashflow_patterns') }}
