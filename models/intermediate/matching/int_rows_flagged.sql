-- One row per row, flagged. A copy of a copy is pointed at the row that is kept in the end.
with pointers as (
    select
        *,
        jsonb_object_agg(transaction_id, copy_of_id)
        filter (where copy_of_id is not null and (is_followed or (has_later_equal and occurrence = 1)))
        over (partition by application_id) as next_ids
    from {{ ref('int_rows_grouped') }}
),

followed as (
    select
        *,
        case when next_ids ? cast(copy_of_id as text) then
            cast(coalesce(
                next_ids ->> (next_ids ->> (next_ids ->> (next_ids ->> cast(copy_of_id as text)))),
                next_ids ->> (next_ids ->> (next_ids ->> cast(copy_of_id as text))),
                next_ids ->> (next_ids ->> cast(copy_of_id as text)),
                next_ids ->> cast(copy_of_id as text)
            ) as uuid)
        else copy_of_id end as duplicate_of
    from pointers
)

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
    copy_of_id is not null as is_duplicate,
    duplicate_of,
    case when copy_of_id is not null then reason end as match_reason,
    review_reason,
    case when is_excluded then 'excluded' else removal_reason end as removal_reason,
    purchase_date,
    listed_date,
    confidence,
    standing,
    priority,
    stream_id,
    delivery_id,
    line_number
from followed
