-- One application's rows that pass a person's filters. A filter that is null passes all.
with labels as materialized (
    select
        account_id,
        account_label
    from accounts
    where application_id = %(name)s
),

shown as (
    select
        transactions.*,
        transactions.status = 'posted' and not transactions.is_duplicate as is_counted,
        categories.category,
        categories.counterparty
    from transactions
    left join int_payments_categorised as categories using (application_id, payment_id)
    where application_id = %(name)s
)

select
    shown.*,
    labels.account_label
from shown
inner join labels using (account_id)
where
    case %(show)s
        when 'ledger' then is_counted
        when 'duplicates' then is_duplicate
        when 'left_out' then not is_counted and not is_duplicate
        else true
    end
    and (cast(%(account)s as uuid) is null or account_id = %(account)s)
    and (cast(%(direction)s as text) is null or (amount > 0) = (%(direction)s = 'in'))
    and (cast(%(category)s as text) is null or category = %(category)s)
    and (cast(%(first_day)s as date) is null or posted_date >= %(first_day)s)
    and (cast(%(last_day)s as date) is null or posted_date <= %(last_day)s)
    and (cast(%(ids)s as uuid[]) is null or transaction_id = any(cast(%(ids)s as uuid[])))
    and (
        cast(%(item)s as uuid) is null
        or transaction_id in (
            select unnest(transaction_ids) from review_queue where application_id = %(name)s and item_id = %(item)s
        )
    )
order by
    case when %(sort)s = 'largest' then abs(amount) end desc,
    case when %(sort)s = 'oldest' then posted_date end asc,
    posted_date desc, payment_id asc, is_duplicate asc, transaction_id asc
