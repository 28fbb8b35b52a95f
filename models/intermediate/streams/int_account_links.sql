{{ config(materialized='per_application', meta={'key': ['stream_id', 'other_stream_id']}) }}

-- One row per pair of streams about which there is something to say: the reason why they are one account, or are not.
with evidence as (
    select
        *,
        common_count >= case when has_same_digits then 2 when is_unnamed then 3 when has_full_numbers then 10 else 6 end
        and common_count >= 0.8 * fewer_count and common_count >= 0.5 * more_count as is_overwhelming,
        common_count >= case when is_unnamed then 1 else 3 end and common_count >= 0.6 * more_count as is_suggestive,
        fewer_count >= 8 and common_count < 0.2 * fewer_count as is_contradicted
    from {{ ref('bankdedup', 'int_account_evidence') }}
),

judged as (
    select
        *,
        case
            when rule = 'link' then 'person'
            when rule = 'separate' then 'separated'
            when is_side_by_side or is_other_currency then 'distinct'
            when has_same_digits and has_full_numbers then 'number'
            when is_other_bank then 'other_bank'
            when is_overwhelming then 'rows'
            when has_same_digits and is_contradicted then 'other_rows'
            when has_same_digits and not is_other_type then 'last_digits'
        end as reason
    from evidence
)

select
    application_id,
    stream_id,
    other_stream_id,
    reason,
    -- If these two end up as two accounts, a person should look.
    coalesce(reason not in ('separated', 'distinct'), true)
    and (is_suggestive or coalesce(reason in ('last_digits', 'other_rows'), false)) as is_doubtful_apart,
    common_count,
    mirrored_count >= 2 and mirrored_count >= 0.6 * fewer_count and mirrored_count > 4 * shared_count as is_mirrored
from judged
where reason is not null or is_suggestive or mirrored_count > 0
