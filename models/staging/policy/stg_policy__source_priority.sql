-- One row per source and account type, where the empty type stands for an unknown one.
-- A row of the seed that names a type beats the source's general one.
with seed as (
    select
        lower(trim(source)) as source,
        coalesce(lower(trim(to_jsonb(seed) ->> 'account_type')), '') as account_type,  -- The column is optional.
        priority
    from {{ policy_seed('source_priority') }} as seed
)

select distinct on (seed.source, types.account_type)
    seed.source,
    types.account_type,
    seed.priority
from seed
cross join unnest(array['', 'checking', 'savings', 'credit_card', 'loan']) as types (account_type)
where seed.account_type in (types.account_type, '')
order by seed.source asc, types.account_type asc, seed.account_type desc, seed.priority asc
