-- One row per row, with the row that stands for its group, and why they are one transaction.
-- Priority is read only here, so it changes which row is kept and never how many are.
with groups as (
    select
        *,
        first_value(transaction_id) over choice as kept_id,
        first_value(posted_date) over choice as kept_date,
        first_value(description) over choice as kept_description,
        count(*) over choice as group_size,
        bool_or(source = 'manual') over choice as has_manual_entry,
        -- A decision about one row holds for its copies, including those that arrive later.
        bool_or(decision = 'exclude') over choice as is_excluded,
        bool_or(decision is not null) over choice as is_decided,
        {{ any_uuid('merged_into_id', 'choice') }} as group_merged_into_id
    from {{ ref('int_rows_paired_across_days') }}
    window choice as (
        partition by application_id, island, group_date, group_number, is_surplus
        order by standing, priority, freshness_rank, transaction_id
        rows between unbounded preceding and unbounded following
    )
),

-- A second salary that only one of two complete sources shows is a doubtful pair, and risk has settled it.
doubted as (
    select
        *,
        is_risky_repeat and occurrence > 1 and group_size = 1 and covered_bits != 0 and not is_surplus as is_doubtful
    from groups
)

select
    *,
    nullif(
        coalesce(group_merged_into_id, follows_id, case when is_surplus or is_doubtful then first_equal_id end, kept_id), transaction_id
    ) as copy_of_id,
    case
        when group_merged_into_id is not null then 'decision'
        when follows_id is not null then found_reason
        when is_surplus then 'surplus_copy'
        when is_doubtful then 'doubtful_repeat'
        when has_manual_entry then 'manual_entry'
        when posted_date = kept_date and upper(description) = upper(kept_description) then 'exact'
        when posted_date = kept_date then 'same_day'
        when is_lone and is_linked and sought_bits = 0 then 'purchase_date_or_balance'
        when is_lone or abs(posted_date - kept_date) <= {{ shift_days() }} then 'nearby_date'
        else 'shifted_run'
    end as reason,
    case
        when is_decided or status != 'posted' then null
        when found_review_reason is not null then found_review_reason
        when is_doubtful then 'doubtful_repeat'
        when follows_id is not null or is_surplus or transaction_id != kept_id then null
        when source = 'manual' and group_size = 1 then 'awaiting_bank'
        when is_unproven then 'not_on_statement'
        -- A forgery can add up too.
        when is_checkable_deposit and group_size = 1 then 'statement_only_deposit'
    end as review_reason
from doubted
