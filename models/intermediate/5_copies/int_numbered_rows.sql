{{ config(materialized='per_application', meta={'is_scratch': true, 'key': ['transaction_id']}) }}

-- One row per posted row whose text has a cheque's number, or what may be an instalment's, if it could have a copy.
with numbered as (
    select
        application_id,
        transaction_id,
        account_id,
        stream_id,
        posted_date,
        match_date,
        amount,
        {{ payee_key('description', letters=5) }} as payee_key,
        {{ cheque_number('description') }} as cheque_number,
        {{ instalment('description') }} as instalment
    from {{ ref('bankdedup', 'int_account_rows') }}
    -- This test is much quicker than finding the numbers.
    where status = 'posted' and has_rivals and description ~* '[0-9] ?(/|[a-z]{2,3} ) ?[0-9]|ch(ec|eq|k|q)'
)

select * from numbered
where cheque_number is not null or instalment[1] between 1 and instalment[2]
