{{ config(enabled=true) }}

{{ offences(ref('bankdedup', 'check_rows_accounted_for')) }}
