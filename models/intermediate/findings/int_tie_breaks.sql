-- One row per row on a day when a stream has one amount for different payees. Text then says which rows belong together:
-- payees that most streams show come first, so they get the same occurrence number in each.
with days as (
    select
        *,
        min(description) over same_day != max(description) over same_day as has_several_texts
    from {{ ref('int_account_rows') }}
    window same_day as (partition by application_id, amount, account_id, posted_date, stream_id)
),

crowded as (
    select
        *,
        bool_or(has_several_texts) over (partition by application_id, amount, account_id, posted_date) as is_crowded
    from days
),

keyed as (
    select
        *,
        {{ payee_key('description') }} as payee_key
    from crowded
    where is_crowded
),

numbered as (
    select
        *,
        row_number() over (
            partition by application_id, amount, account_id, posted_date, stream_id, payee_key
            order by description, transaction_id
        ) as payee_occurrence
    from keyed
),

counted as (
    select
        *,
        count(*) over (
            partition by application_id, amount, account_id, posted_date, payee_key, payee_occurrence
        ) as stream_count
    from numbered
)

select
    application_id,
    transaction_id,
    cast(row_number() over (
        partition by application_id, amount, account_id, posted_date, stream_id
        order by stream_count desc, payee_occurrence asc, payee_key asc
    ) as integer) as tie_rank,
    payee_occurrence = 1 as is_first_of_payee
from counted
where has_several_texts
