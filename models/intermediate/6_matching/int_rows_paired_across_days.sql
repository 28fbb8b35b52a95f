{{ config(
    materialized='per_application',
    meta={'is_scratch': true, 'key': ['pair_id'], 'only_with': 'int_islands_lined_up'},
) }}

-- One row per same-day pair that joins a pair of another date group. It follows its counterpart in the group of highest
-- rank, and that one's in turn. No two pairs of one date group end up together.
with counterparts as not materialized (
    select distinct on (application_id, pair_id) *
    from {{ ref('bankdedup', 'int_islands_lined_up') }} as lined_up
    where not exists (
        select from {{ ref('bankdedup', 'int_pairs_disproved') }} as disproved
        where
            disproved.application_id = lined_up.application_id
            and disproved.pair_ids @> array[lined_up.pair_id, lined_up.other_pair_id]
    )
    order by application_id, pair_id, other_group_rank
),

followed as (
    select
        own.application_id,
        own.pair_id,
        own.date_group,
        own.other_group_rank,
        coalesce(third.other_pair_id, second.other_pair_id, own.other_pair_id) as joined_pair_id
    from counterparts as own
    left join counterparts as second
        on own.application_id = second.application_id and own.other_pair_id = second.pair_id
    left join counterparts as third
        on own.application_id = third.application_id and second.other_pair_id = third.pair_id
)

select distinct on (application_id, joined_pair_id, date_group)
    application_id,
    pair_id,
    joined_pair_id
from followed
order by application_id, joined_pair_id, date_group, other_group_rank, pair_id
