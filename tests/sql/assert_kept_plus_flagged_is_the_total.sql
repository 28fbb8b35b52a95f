select * from {{ ref('bankdedup', 'check_totals_reconcile') }}
