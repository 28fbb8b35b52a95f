-- A batch waits in these tables until all of its files have been read.
create temporary table if not exists incoming_rows (
    file_number integer,
    section integer,
    line integer,
    amount numeric,
    booking_date date,
    description text collate "C",
    external_id text collate "C",
    status text collate "C",
    direction text collate "C",
    currency text collate "C",
    purchase_date date,
    value_date date,
    balance numeric,
    balance_direction text collate "C",
    confidence numeric,
    replaces_id text collate "C",
    action text collate "C",
    remittance text collate "C"
) on commit delete rows;

create temporary table if not exists incoming_claims on commit delete rows as
select
    *,
    0 as file_number,
    0 as section,
    claim_id as batch_key,
    claim_id as opening_key
from delivery_accounts
with no data;
