-- What Splink is given, in DuckDB. An account's streams are its datasets, the largest first.
with sized as (
    select
        *,
        count(*) over (partition by account, stream_id) as stream_rows
    from given
)

select
    transaction_id,
    row_number() over (
        order by account asc, stream_rows desc, stream_id asc, posted_date asc, transaction_id asc
    ) as unique_id,
    'stream_' || dense_rank() over (partition by account order by stream_rows desc, stream_id asc) as source_dataset,
    dense_rank() over (order by account) as account,
    cast(amount * 100 as bigint) as cents,
    posted_date - date '2000-01-01' as day,
    upper(description) as description
from sized
