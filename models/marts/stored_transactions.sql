-- One row per row of `transactions`, as of each application's last refresh. For queries over the whole portfolio.
-- depends_on: {{ ref('bankdedup', 'freshness') }}
select * from {{ ref('bankdedup', 'int_stored_transactions') }}
