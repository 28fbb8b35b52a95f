-- Invented data: one account's May, as three sources have it.
create schema lake;

-- Plaid, with Fivetran's columns. Money out is positive.
create table lake.plaid_account (id text, borrower text, mask text, subtype text, _fivetran_synced timestamptz default now());
create table lake.plaid_transaction (
    transaction_id text, account_id text, date date, amount double precision, name text,
    iso_currency_code text default 'USD', pending boolean default false, pending_transaction_id text,
    _fivetran_deleted boolean default false, _fivetran_synced timestamptz default now()
);

-- Finicity, with Airbyte's columns. Each sync appends, so an id can have several rows.
create table lake.finicity_transactions (
    id numeric(38, 9), borrower text, "accountId" bigint, "postedDate" bigint, amount text, description text,
    status text default 'active', _airbyte_extracted_at timestamptz default now(), _ab_cdc_deleted_at text
);

-- Uploaded statements, from a document reader.
create table lake.statements (
    id uuid, borrower text, account_number text, account_type text, currency text,
    period_start date, period_end date, opening_balance numeric, closing_balance numeric, deleted_at timestamptz
);
create table lake.statement_lines (statement_id uuid, line_number integer, date date, amount real, narrative text);

create table lake.may (line_number, date, amount, description) as values
    (1, date '2026-05-01', -1800.00, 'HARBOUR LETTINGS RENT'),
    (2, date '2026-05-04', -4.50, 'BLUE DOOR COFFEE'),
    (3, date '2026-05-04', -4.50, 'BLUE DOOR COFFEE'),
    (4, date '2026-05-08', 1250.25, 'TILLPOINT PAYOUT'),
    (5, date '2026-05-13', -312.40, 'MILLSTONE FLOUR'),
    (6, date '2026-05-15', 1410.00, 'TILLPOINT PAYOUT'),
    (7, date '2026-05-22', 1490.50, 'TILLPOINT PAYOUT'),
    (8, date '2026-05-28', -96.10, 'CITY WATER');

create procedure lake.add_borrower(borrower text) language sql as $$
    insert into lake.plaid_account values (borrower || '-everyday', borrower, '4417', 'checking');
    insert into lake.plaid_transaction
    select borrower || '-' || line_number, borrower || '-everyday', date, -amount, description from lake.may;

    insert into lake.finicity_transactions
    select 7000 + line_number, borrower, 501, extract(epoch from date + time '12:00'), amount, description from lake.may;

    insert into lake.statements
    values (md5(borrower)::uuid, borrower, '****4417', 'checking', 'USD', '2026-05-01', '2026-05-31', 2500.00, 4433.25);
    insert into lake.statement_lines select md5(borrower)::uuid, * from lake.may;
$$;

call lake.add_borrower('blue-door');
