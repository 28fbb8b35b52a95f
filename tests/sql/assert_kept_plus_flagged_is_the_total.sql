{{ config(enabled=true) }}

{{ offences(ref('bankdedup', 'check_totals_reconcile')) }}
