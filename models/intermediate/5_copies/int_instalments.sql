{{ config(materialized='per_application', meta={'key': ['transaction_id'], 'only_with': 'int_numbered_rows'}) }}

-- One row per numbered instalment that another file lists, under another number, with the same date and amount.
-- The lowest number is left out, so that it still pairs with a source that prints none.
with compared as (
    select
        *,
        min(instalment[1]) over same_plan as lowest_number,
        min(instalment[1]) over same_list as lowest_listed_number,
        count(*) over same_list > 1 as is_repeated
    from {{ ref('bankdedup', 'int_numbered_rows') }}
    where instalment[1] between 1 and instalment[2]
    window
        same_plan as (partition by application_id, account_id, posted_date, amount, instalment[2]),
        same_list as (partition by application_id, stream_id, posted_date, amount)
),

-- Where one file lists two such rows the numbers may be dates, and its own count tells them apart, unless another
-- file starts at a higher number.
judged as (
    select
        *,
        bool_or(is_repeated) over same_day and bool_and(lowest_listed_number = lowest_number) over same_day
            as is_listed_together
    from compared
    window same_day as (partition by application_id, account_id, posted_date, amount)
)

select
    application_id,
    transaction_id,
    instalment[1] as instalment_number
from judged
where instalment[1] > lowest_number and not is_listed_together
