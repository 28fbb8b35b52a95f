-- The least that an idempotent load can store.
create table bare_rows (
    application_key text collate "C" not null,
    external_id text,
    booking_date date,
    amount numeric,
    currency text,
    description text,
    fingerprint uuid not null,
    primary key (application_key, fingerprint)
);

-- The plain one-key view, straight over the source tables. It does none of the product's work.
create view plain_transactions as
select
    application_id,
    row_key as transaction_id,
    source,
    external_id,
    booking_date as posted_date,
    amount,
    currency,
    description,
    coalesce(status, 'posted') as status,
    row_number() over same_key > 1 as is_duplicate,
    nullif(first_value(row_key) over same_key, row_key) as duplicate_of,
    case when row_number() over same_key > 1 then 'same_key' end as match_reason
from source_rows
window same_key as (partition by application_id, booking_date, amount, description order by source, row_key);
