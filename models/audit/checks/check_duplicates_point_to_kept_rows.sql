-- One row per payment whose rows do not agree with the one that is kept: it is of another account, it is itself a
-- copy or does not count, or pairing has put two amounts, or two rows of one stream, together.
with pairs as (
    select
        application_id,
        payment_id,
        min(cast(account_id as text)) as lowest_account,
        max(cast(account_id as text)) as highest_account,
        bool_or(not is_copy or copy_reason in ('decision', 'misread')) as has_original,
        min(amount) = max(amount) and min(currency) = max(currency) as has_one_amount,
        count(*) = count(distinct stream_id) as is_one_to_one
    from {{ ref('bankdedup', 'int_rows_matched') }}
    group by application_id, payment_id, pair_id
)

select
    application_id,
    'payment ' || payment_id as subject,
    case
        when min(lowest_account) != max(highest_account) then 'its rows are of several accounts'
        when not bool_or(has_original) then 'all of its rows are copies'
        when not bool_and(has_one_amount) then 'rows of different amounts were paired'
        else 'two rows of one stream were paired'
    end as problem
from pairs
group by application_id, payment_id
having
    min(lowest_account) != max(highest_account)
    or not (bool_or(has_original) and bool_and(has_one_amount) and bool_and(is_one_to_one))
