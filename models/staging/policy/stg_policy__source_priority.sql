-- One row per source and account type, where the empty type stands for an unknown one.
-- A row of the seed that names a type beats the source's general one.
select distinct on (lower(trim(seed.source)), types.account_type)
    lower(trim(seed.source)) as source,
    types.account_type,
    seed.priority
from {{ policy_seed('source_priority') }} as seed
cross join unnest(array['', 'checking', 'savings', 'credit_card', 'loan']) as types (account_type)
where coalesce(lower(trim(cast(seed.account_type as text))), '') in (types.account_type, '')
order by lower(trim(seed.source)), types.account_type, seed.account_type is null, seed.priority
