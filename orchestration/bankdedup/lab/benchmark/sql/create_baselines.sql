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

-- The plain one-key view, straight over the source tables. It does none of the product's work but to look up accounts.
create view plain_transactions as
select
    versions.application_id,
    streams.account_id,
    versions.row_key as transaction_id,
    versions.source,
    versions.external_id,
    versions.posted_date,
    versions.amount,
    versions.currency,
    versions.description,
    versions.status,
    row_number() over same_key > 1 as is_duplicate,
    nullif(first_value(versions.row_key) over same_key, versions.row_key) as duplicate_of,
    case when row_number() over same_key > 1 then 'same_key' end as match_reason
from int_versions_unioned as versions
inner join int_streams as streams
    on versions.application_id = streams.application_id and versions.stream_id = streams.stream_id
window same_key as (
    partition by
        versions.application_id, versions.posted_date, versions.amount, streams.account_id, versions.description
    order by streams.freshness_rank, versions.row_key
);
