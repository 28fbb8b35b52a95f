-- One row per row on a day when a stream has one amount for different payees. Text then says which rows belong
-- together: payees that most streams show come first, so they get the same occurrence number in each.
with keyed as (
    select
        repeated.*,
        accounts.account_id,
        {{ payee_key('repeated.description') }} as payee_key
    from {{ ref('bankdedup', 'int_repeated_rows') }} as repeated
    inner join {{ ref('bankdedup', 'int_stream_accounts') }} as accounts
        on repeated.application_id = accounts.application_id and repeated.stream_id = accounts.stream_id
    where repeated.has_several_texts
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
