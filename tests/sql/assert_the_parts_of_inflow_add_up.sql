{{ config(enabled=true) }}

{{ offences(ref('bankdedup', 'check_inflow_adds_up')) }}
