-- One row per row on a day when a stream has one amount for different payees. Text then says which rows belong
-- together: payees that most streams show come first, so they get the same occurrence number in each.
with keyed as (
    select
        equal_rows.*,
        streams.account_id,
        {{ payee_key('equal_rows.description') }} as payee_key
    from {{ ref('bankdedup', 'int_equal_rows') }} as equal_rows
    inner join {{ ref('bankdedup', 'int_streams') }} as streams
        on equal_rows.application_id = streams.application_id and equal_rows.stream_id = streams.stream_id
    where equal_rows.has_several_texts
),

numbered as (
    select
        *,
        row_number() over (
            partition by application_id, amount, account_id, posted_date, stream_id, payee_key
            order by description, transaction_id
        ) as payee_occurrence,
        -- Another number is another payment.
        row_number() over (
            partition by
                application_id, amount, account_id, posted_date, stream_id, payee_key,
                {{ instalment('description') }}, {{ cheque_number('description') }}
            order by description, transaction_id
        ) = 1 as is_first_of_payee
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
    is_first_of_payee
from counted
