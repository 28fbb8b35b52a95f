-- What a record linker is given. An account's streams are its datasets, since a relink repeats rows within one source.
copy (
    select
        row_number() over (order by application_id, stream_id, posted_date, line_number, transaction_id) as unique_id,
        'stream_' || dense_rank() over (partition by application_id, account_id order by stream_id) as source_dataset,
        application_id,
        dense_rank() over (order by application_id, account_id) as account,
        cast(amount * 100 as bigint) as cents,
        posted_date - date '2000-01-01' as day,
        row_number() over (
            partition by application_id, stream_id, posted_date, amount order by transaction_id
        ) as occurrence,
        upper(description) as description
    from stored_transactions
    where status = 'posted'
) to stdout (format csv, header)
