-- One row per piece of evidence that a row is a copy of another, or may be. Rank 1 is the strongest.
select
    application_id,
    transaction_id,
    follows_id,
    match_reason,
    cast(null as text) as review_reason,
    false as is_near_id,
    false as is_risky_repeat,
    1 as evidence_rank
from {{ ref('bankdedup', 'int_settled_rows') }}
union all
select
    application_id,
    transaction_id,
    successor_id as follows_id,
    'replaced' as match_reason,
    null as review_reason,
    false as is_near_id,
    false as is_risky_repeat,
    2 as evidence_rank
from {{ ref('bankdedup', 'int_version_fates') }}
where successor_id is not null and not is_superseded
union all
select
    application_id,
    transaction_id,
    follows_id,
    'misread' as match_reason,
    'suspect_statement' as review_reason,
    false as is_near_id,
    false as is_risky_repeat,
    3 as evidence_rank
from {{ ref('bankdedup', 'int_misreadings') }}
union all
select
    application_id,
    transaction_id,
    follows_id,
    match_reason,
    review_reason,
    is_near_id,
    is_risky_repeat,
    4 as evidence_rank
from {{ ref('bankdedup', 'int_repeats_settled') }}
