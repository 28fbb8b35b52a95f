-- Another name for `transactions`.
select * from {{ ref('bankdedup', 'transactions') }}
