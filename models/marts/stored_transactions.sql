-- One row per row of `transactions`, as of each application's last refresh. For queries over the whole portfolio.
-- depends_on: {{ ref('freshness') }}
select * from {{ ref('int_stored_transactions') }}
