-- One row per posted row that may pair, with its pair after all three looks: same day, across days, and left-overs.
select
    same_day.*,
    coalesce(late.original_id, across.joined_pair_id, same_day.pair_id) as final_pair_id,
    case when same_day.is_late then 'late_posting' else late.reason end as pairing_reason
from {{ ref('bankdedup', 'int_rows_paired_same_day') }} as same_day
left join {{ ref('bankdedup', 'int_rows_paired_across_days') }} as across
    on same_day.application_id = across.application_id and same_day.pair_id = across.pair_id
left join {{ ref('bankdedup', 'int_leftovers_paired') }} as late
    on
        same_day.application_id = late.application_id
        and coalesce(across.joined_pair_id, same_day.pair_id) = late.pair_id
        and not late.is_copy
