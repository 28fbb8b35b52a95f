-- One row per payment that may be part of a series: money out that is no transfer and no returned deposit.
select
    payments.*,
    pairs.pair_kind
from {{ ref('bankdedup', 'int_payments_named') }} as payments
left join {{ ref('bankdedup', 'int_payments_paired') }} as pairs using (application_id, payment_id)
where
    payments.amount < 0 and coalesce(pairs.pair_kind, '') not in ('transfer', 'draw', 'returned_deposit')
    and coalesce(payments.corrected_category, '') != 'own_transfer'
    and (
        pairs.pair_kind = 'repayment' or payments.corrected_category is not null
        or not {{ reads_as('own_account', of='payments') }}
    )
