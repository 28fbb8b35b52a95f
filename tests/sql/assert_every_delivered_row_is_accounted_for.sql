select * from {{ ref('bankdedup', 'check_rows_accounted_for') }}
