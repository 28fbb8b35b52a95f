-- One row per rule for settling equal rows.
select distinct
    rule_order,
    lower(trim(source)) as source,
    case lower(trim(direction)) when 'in' then 1 when 'out' then -1 end as amount_sign,
    coalesce(min_amount, 0) as min_amount,
    upper(trim(to_jsonb(seed) ->> 'currency')) as currency,  -- The column is optional.
    coalesce(description_pattern, '') as description_pattern,
    lower(trim(verdict)) as repeat_action
from {{ policy_seed('repeat_risk') }} as seed
