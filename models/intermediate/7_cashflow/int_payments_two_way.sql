{{ config(materialized='per_application', meta={'key': ['payment_id'], 'is_scratch': true}) }}

-- One row per payment of a size that occurs both as money in and as money out. No other can be half of a pair.
with payments as not materialized (
    select
        *,
        abs(amount) as size,
        coalesce(counterparty, '') as party
    from {{ ref('bankdedup', 'int_payments_named') }}
),

two_way_sizes as (
    select
        application_id,
        size,
        count(*) > 1000 as is_crowded
    from payments
    group by application_id, size
    having bool_or(amount < 0) and bool_or(amount > 0)
),

parties as (
    select
        application_id,
        account_id,
        party,
        count(*) as party_count
    from payments
    group by application_id, account_id, party
),

accounts as (
    select
        application_id,
        account_id,
        bool_or(is_debt) as is_on_debt,
        bool_or(account_type = 'loan') is true as is_on_loan
    from {{ ref('bankdedup', 'int_account_calendar') }}
    group by application_id, account_id
)

select
    payments.*,
    two_way_sizes.is_crowded,
    parties.party_count,
    accounts.is_on_debt,
    accounts.is_on_loan
from payments
inner join two_way_sizes using (application_id, size)
inner join parties using (application_id, account_id, party)
inner join accounts using (application_id, account_id)
where not (payments.is_row_corrected and payments.corrected_category = 'other' and payments.amount < 0)
