{{ config(materialized='per_application', meta={'key': ['transaction_id'], 'index': ['payment_id']}) }}

-- One row per row of every source, with the payment that it belongs to and all that the choice among its copies needs.
-- The priority seed is not read here or above, so it changes which row is kept and never how many are.
with gathered as (
    select
        account_rows.*,
        coalesce(payments.payment_pair_id, pairs.pair_id) as payment_pair_id,
        pairs.pair_id,
        paired.pairing_reason,
        outcomes.copy_reason,
        outcomes.original_pair_id is not null as is_copy,
        coalesce(outcomes.is_excluded, false) as is_excluded,
        coalesce(outcomes.is_decided, false) as is_decided,
        coalesce(overrides.review_reason, outcomes.review_reason) as doubt,
        overrides.chosen_at,
        case
            when outcomes.is_excluded then 'removed'
            when overrides.is_distinct and account_rows.stated_status = 'posted' then 'posted'
            when outcomes.copy_reason = 'replaced' then 'removed'
            else account_rows.status
        end as final_status
    from {{ ref('bankdedup', 'int_account_rows') }} as account_rows
    left join {{ ref('bankdedup', 'int_rows_paired') }} as paired using (application_id, transaction_id)
    left join {{ ref('bankdedup', 'int_row_overrides') }} as overrides using (application_id, transaction_id)
    cross join lateral (select coalesce(paired.final_pair_id, transaction_id) as pair_id) as pairs
    left join {{ ref('bankdedup', 'int_pair_outcomes') }} as outcomes
        on account_rows.application_id = outcomes.application_id and pairs.pair_id = outcomes.pair_id
    left join {{ ref('bankdedup', 'int_payments') }} as payments
        on account_rows.application_id = payments.application_id and pairs.pair_id = payments.pair_id
),

identified as (
    select
        *,
        first_value(transaction_id) over payment as payment_id,
        coalesce(chosen_at = max(chosen_at) over payment, false) as is_chosen,
        case
            when
                max(match_date) filter (where not is_copy) over payment
                - min(match_date) filter (where not is_copy) over payment <= {{ var('max_shift_days') }}
                then 'nearby_date'
            else coalesce(
                min(nullif(pairing_reason, 'nearby_date')) over payment,
                case when bool_or(posted_date != purchase_date) over payment then 'purchase_date_or_balance' end,
                'shifted_run'
            )
        end as payment_pairing_reason,
        count(*) over payment = 1 as is_alone
    from gathered
    window payment as (
        partition by application_id, payment_pair_id
        order by loaded_at, transaction_id rows between unbounded preceding and unbounded following
    )
)

select
    application_id,
    account_id,
    transaction_id,
    payment_id,
    pair_id,
    posted_date,
    purchase_date,
    listed_date,
    line_number,
    freshness_rank,
    delivery_id,
    is_chosen,
    is_copy,
    is_suspect,
    row_number() over (
        partition by application_id, payment_pair_id
        order by is_chosen desc, is_copy asc, is_suspect asc, is_proven desc, freshness_rank asc, transaction_id asc
    ) = 1 as is_first_choice,
    source,
    account_type,
    stream_id,
    external_id,
    amount,
    currency,
    description,
    confidence,
    final_status as status,
    case when is_excluded then 'excluded' when final_status != 'posted' then removal_reason end as removal_reason,
    -- Why it would be a duplicate, whichever row is kept. Without such a reason, it depends on the kept row's date.
    coalesce(copy_reason, case when source = 'manual' then 'manual_entry' end) as copy_reason,
    payment_pairing_reason as pairing_reason,
    case
        when final_status != 'posted' or copy_reason = 'decision' then null
        when source = 'manual' and is_alone then case when not is_decided then 'awaiting_bank' end
        else doubt
    end as review_reason
from identified
