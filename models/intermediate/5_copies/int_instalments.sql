-- One row per numbered instalment that another file lists, under another number, with the same date and amount.
-- The lowest number is left out, so that it still pairs with a source that prints none.
with numbered as (
    select
        application_id,
        transaction_id,
        account_id,
        stream_id,
        posted_date,
        amount,
        {{ instalment('description') }} as instalment
    from {{ ref('bankdedup', 'int_account_rows') }}
    where status = 'posted' and description ~ '[0-9] ?(/|[a-zA-Z]{2,3} ) ?[0-9]'
),

compared as (
    select
        *,
        min(instalment[1]) over same_plan as lowest_number,
        count(*) over (partition by application_id, stream_id, posted_date, amount) > 1 as is_repeated
    from numbered
    where instalment[1] between 1 and instalment[2]
    window same_plan as (partition by application_id, account_id, posted_date, amount, instalment[2])
),

-- Where one file lists two such rows the numbers may be dates, and its own count tells them apart.
judged as (
    select
        *,
        bool_or(is_repeated) over (partition by application_id, account_id, posted_date, amount) as is_listed_together
    from compared
)

select
    application_id,
    transaction_id,
    instalment[1] as instalment_number
from judged
where instalment[1] > lowest_number and not is_listed_together
