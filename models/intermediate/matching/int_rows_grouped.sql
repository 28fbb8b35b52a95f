-- One row per row, with the row that stands for its group.
-- Priority is read only here, so it changes which row is kept and never how many are.
with judged as (
    select
        *,
        lacks_proof and not finds_proof as is_unproven,
        lacks_proof and not finds_proof
        and (is_repeat or (is_one_of_two and proof_position is not null and choice_rank >= 0)) is true as is_surplus
    from {{ ref('bankdedup', 'int_rows_paired_across_days') }}
),

keyed as (
    select
        *,
        -- A surplus copy stands alone: a statement that adds up shows the others, and not this one.
        case
            when is_surplus then -position
            when is_queued then place
            else (occurrence << 32) + (match_date - date '0001-01-01')
        end as group_number
    from judged
)

select
    *,
    first_value(transaction_id) over choice as kept_id,
    first_value(posted_date) over choice as kept_date,
    first_value(description) over choice as kept_description,
    count(*) over choice = 1 as is_alone,
    -- A decision about one row holds for its copies, including those that arrive later.
    bool_or((finding).decision = 'exclude') over choice as is_excluded,
    {{ any_uuid('(finding).merged_into_id', 'choice') }} as merged_into_id
from keyed
window choice as (
    partition by application_id, island, group_number
    order by choice_rank, transaction_id
    rows between unbounded preceding and unbounded following
)
