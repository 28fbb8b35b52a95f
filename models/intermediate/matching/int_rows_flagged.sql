-- One row per row, flagged, with the reason. A copy of a copy is pointed at the row that is kept in the end.
{% set is_duplicate = "(pointer is not null or (merged_into_id is null and kept_id != transaction_id))" %}

select
    application_id,
    account_id,
    transaction_id,
    source,
    external_id,
    posted_date,
    amount,
    currency,
    description,
    case when is_excluded then 'removed' else status end as status,
    {{ is_duplicate }} as is_duplicate,
    case
        when pointer is not null then (
            select cast(hop4.id as uuid)
            from (select pointer as id) as hop0
            {%- for hop in [1, 2, 3, 4] %}
            cross join coalesce(
                next_by_transaction_id ->> hop{{ hop - 1 }}.id,
                next_by_position ->> hop{{ hop - 1 }}.id,
                hop{{ hop - 1 }}.id
            ) as hop{{ hop }} (id)
            {%- endfor %}
        )
        when merged_into_id is null then nullif(kept_id, transaction_id)
    end as duplicate_of,
    case
        when not {{ is_duplicate }} then null
        when merged_into_id is not null then 'decision'
        when (finding).follows_id is not null then (finding).match_reason
        when is_surplus then 'surplus_copy'
        when is_doubtful then 'doubtful_repeat'
        when review_reason_if_alone = 'awaiting_bank' then 'manual_entry'
        when posted_date = kept_date and upper(description) = upper(kept_description) then 'exact'
        when posted_date = kept_date then 'same_day'
        when is_lone and has_link and sought_bits = 0 then 'purchase_date_or_balance'
        when is_lone or abs(posted_date - kept_date) <= {{ shift_days() }} then 'nearby_date'
        else 'shifted_run'
    end as match_reason,
    case
        when (finding).decision is not null or is_excluded or merged_into_id is not null or status != 'posted' then null
        when (finding).review_reason is not null then (finding).review_reason
        when is_doubtful then 'doubtful_repeat'
        when {{ is_duplicate }} then null
        when is_alone and review_reason_if_alone is not null then review_reason_if_alone
        when is_unproven then 'not_on_statement'
    end as review_reason,
    case when is_excluded then 'excluded' else removal_reason end as removal_reason,
    purchase_date,
    listed_date,
    confidence,
    case when choice_rank < 0 then 0 when choice_rank < {{ standing_step() }} then 1 else 2 end as standing,
    priority,
    stream_id,
    delivery_id,
    line_number,
    -- A window keeps Postgres from merging this query into its reader, and costs nothing unless it is read.
    -- Merged, a reader's sort or join could come first, and would copy the maps for every row.
    row_number() over (partition by application_id) as arrival
from {{ ref('bankdedup', 'int_rows_pointed') }}
