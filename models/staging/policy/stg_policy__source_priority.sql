-- One row per source and account type. The type is empty in the row that holds for every other type.
select
    lower(trim(source)) as source,
    coalesce(lower(trim(account_type)), '') as account_type,
    min(priority) as priority
from {{ ref('bankdedup', 'source_priority') }}
group by lower(trim(source)), coalesce(lower(trim(account_type)), '')
