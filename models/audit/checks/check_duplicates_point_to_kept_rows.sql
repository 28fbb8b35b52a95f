-- One row per duplicate that gives no reason, or that does not point to a kept row of its own account.
with groups as (
    select
        *,
        bool_or(not is_duplicate and duplicate_of is null) over (
            partition by application_id, coalesce(duplicate_of, transaction_id), account_id
        ) as has_kept_row
    from {{ ref('bankdedup', 'stored_transactions') }}
)

select
    application_id,
    'transaction ' || transaction_id as subject,
    case
        when has_kept_row then 'it is a duplicate with no reason'
        else format('it points to %s, which is not a kept row of its account', duplicate_of)
    end as problem
from groups
where not has_kept_row or (is_duplicate and match_reason is null)
