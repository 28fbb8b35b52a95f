{{ config(enabled=true) }}

{{ offences(ref('bankdedup', 'check_duplicates_point_to_kept_rows')) }}
