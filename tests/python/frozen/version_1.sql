-- Written by freeze_database.py. Never edit it.
CREATE SCHEMA frozen_raw;
CREATE TABLE frozen_raw.source_rows (
    application_id text NOT NULL COLLATE pg_catalog."C",
    format text NOT NULL,
    stream_id text NOT NULL COLLATE pg_catalog."C",
    source text,
    account_type text,
    external_id text COLLATE pg_catalog."C",
    status text,
    action text,
    booking_date date,
    purchase_date date,
    value_date date,
    listed_date date,
    occurrence integer DEFAULT 1 NOT NULL,
    line_number integer,
    amount numeric,
    direction text,
    currency text COLLATE pg_catalog."C",
    description text COLLATE pg_catalog."C",
    balance numeric,
    balance_direction text,
    confidence numeric,
    replaces_id text COLLATE pg_catalog."C",
    remittance text,
    batch_key bigint,
    first_seen_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    last_seen_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    claim_id bigint,
    delivery_id uuid,
    earlier_claim_ids bigint[],
    earlier_line_numbers integer[],
    is_noticed boolean DEFAULT false NOT NULL,
    row_key uuid GENERATED ALWAYS AS (((substr(md5(application_id), 1, 8) || substr(md5(((((((application_id || chr(31)) || stream_id) || chr(31)) || COALESCE(external_id, (((((((COALESCE((((COALESCE(booking_date, value_date, purchase_date) - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((COALESCE(remittance, description) || chr(31)), chr(31))))) || chr(31)) || (occurrence)::text)), 9)))::uuid) STORED NOT NULL,
    fingerprint uuid GENERATED ALWAYS AS ((md5((((((((((((((((((((COALESCE((((booking_date - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((purchase_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((value_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(balance))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(confidence))::text || chr(31)), chr(31))) || COALESCE((stream_id || chr(31)), chr(31))) || COALESCE((account_type || chr(31)), chr(31))) || COALESCE((external_id || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((action || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((description || chr(31)), chr(31))) || COALESCE((balance_direction || chr(31)), chr(31))) || COALESCE((replaces_id || chr(31)), chr(31))) || COALESCE((remittance || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE(((occurrence)::text || chr(31)), chr(31)))))::uuid) STORED NOT NULL,
    CONSTRAINT has_amount_and_date CHECK (
CASE
    WHEN (action = 'remove'::text) THEN (external_id IS NOT NULL)
    ELSE (COALESCE((abs(amount) < '1000000000000000'::numeric), false) AND (COALESCE(booking_date, value_date, purchase_date) IS NOT NULL))
END),
    CONSTRAINT has_known_direction CHECK ((direction = ANY (ARRAY['credit'::text, 'debit'::text])))
)
PARTITION BY LIST (format);
CREATE TABLE frozen_raw.bai2_rows (
    application_id text CONSTRAINT source_rows_application_id_not_null NOT NULL COLLATE pg_catalog."C",
    format text DEFAULT 'bai2'::text CONSTRAINT source_rows_format_not_null NOT NULL,
    stream_id text CONSTRAINT source_rows_stream_id_not_null NOT NULL COLLATE pg_catalog."C",
    source text,
    account_type text,
    external_id text COLLATE pg_catalog."C",
    status text,
    action text,
    booking_date date,
    purchase_date date,
    value_date date,
    listed_date date,
    occurrence integer DEFAULT 1 CONSTRAINT source_rows_occurrence_not_null NOT NULL,
    line_number integer,
    amount numeric,
    direction text,
    currency text COLLATE pg_catalog."C",
    description text COLLATE pg_catalog."C",
    balance numeric,
    balance_direction text,
    confidence numeric,
    replaces_id text COLLATE pg_catalog."C",
    remittance text,
    batch_key bigint,
    first_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_first_seen_at_not_null NOT NULL,
    last_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_last_seen_at_not_null NOT NULL,
    claim_id bigint,
    delivery_id uuid,
    earlier_claim_ids bigint[],
    earlier_line_numbers integer[],
    is_noticed boolean DEFAULT false CONSTRAINT source_rows_is_noticed_not_null NOT NULL,
    row_key uuid GENERATED ALWAYS AS (((substr(md5(application_id), 1, 8) || substr(md5(((((((application_id || chr(31)) || stream_id) || chr(31)) || COALESCE(external_id, (((((((COALESCE((((COALESCE(booking_date, value_date, purchase_date) - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((COALESCE(remittance, description) || chr(31)), chr(31))))) || chr(31)) || (occurrence)::text)), 9)))::uuid) STORED CONSTRAINT source_rows_row_key_not_null NOT NULL,
    fingerprint uuid GENERATED ALWAYS AS ((md5((((((((((((((((((((COALESCE((((booking_date - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((purchase_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((value_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(balance))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(confidence))::text || chr(31)), chr(31))) || COALESCE((stream_id || chr(31)), chr(31))) || COALESCE((account_type || chr(31)), chr(31))) || COALESCE((external_id || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((action || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((description || chr(31)), chr(31))) || COALESCE((balance_direction || chr(31)), chr(31))) || COALESCE((replaces_id || chr(31)), chr(31))) || COALESCE((remittance || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE(((occurrence)::text || chr(31)), chr(31)))))::uuid) STORED CONSTRAINT source_rows_fingerprint_not_null NOT NULL,
    CONSTRAINT has_amount_and_date CHECK (
CASE
    WHEN (action = 'remove'::text) THEN (external_id IS NOT NULL)
    ELSE (COALESCE((abs(amount) < '1000000000000000'::numeric), false) AND (COALESCE(booking_date, value_date, purchase_date) IS NOT NULL))
END),
    CONSTRAINT has_known_direction CHECK ((direction = ANY (ARRAY['credit'::text, 'debit'::text])))
);
CREATE TABLE frozen_raw.camt_rows (
    application_id text CONSTRAINT source_rows_application_id_not_null NOT NULL COLLATE pg_catalog."C",
    format text DEFAULT 'camt'::text CONSTRAINT source_rows_format_not_null NOT NULL,
    stream_id text CONSTRAINT source_rows_stream_id_not_null NOT NULL COLLATE pg_catalog."C",
    source text,
    account_type text,
    external_id text COLLATE pg_catalog."C",
    status text,
    action text,
    booking_date date,
    purchase_date date,
    value_date date,
    listed_date date,
    occurrence integer DEFAULT 1 CONSTRAINT source_rows_occurrence_not_null NOT NULL,
    line_number integer,
    amount numeric,
    direction text,
    currency text COLLATE pg_catalog."C",
    description text COLLATE pg_catalog."C",
    balance numeric,
    balance_direction text,
    confidence numeric,
    replaces_id text COLLATE pg_catalog."C",
    remittance text,
    batch_key bigint,
    first_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_first_seen_at_not_null NOT NULL,
    last_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_last_seen_at_not_null NOT NULL,
    claim_id bigint,
    delivery_id uuid,
    earlier_claim_ids bigint[],
    earlier_line_numbers integer[],
    is_noticed boolean DEFAULT false CONSTRAINT source_rows_is_noticed_not_null NOT NULL,
    row_key uuid GENERATED ALWAYS AS (((substr(md5(application_id), 1, 8) || substr(md5(((((((application_id || chr(31)) || stream_id) || chr(31)) || COALESCE(external_id, (((((((COALESCE((((COALESCE(booking_date, value_date, purchase_date) - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((COALESCE(remittance, description) || chr(31)), chr(31))))) || chr(31)) || (occurrence)::text)), 9)))::uuid) STORED CONSTRAINT source_rows_row_key_not_null NOT NULL,
    fingerprint uuid GENERATED ALWAYS AS ((md5((((((((((((((((((((COALESCE((((booking_date - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((purchase_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((value_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(balance))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(confidence))::text || chr(31)), chr(31))) || COALESCE((stream_id || chr(31)), chr(31))) || COALESCE((account_type || chr(31)), chr(31))) || COALESCE((external_id || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((action || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((description || chr(31)), chr(31))) || COALESCE((balance_direction || chr(31)), chr(31))) || COALESCE((replaces_id || chr(31)), chr(31))) || COALESCE((remittance || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE(((occurrence)::text || chr(31)), chr(31)))))::uuid) STORED CONSTRAINT source_rows_fingerprint_not_null NOT NULL,
    CONSTRAINT has_amount_and_date CHECK (
CASE
    WHEN (action = 'remove'::text) THEN (external_id IS NOT NULL)
    ELSE (COALESCE((abs(amount) < '1000000000000000'::numeric), false) AND (COALESCE(booking_date, value_date, purchase_date) IS NOT NULL))
END),
    CONSTRAINT has_known_direction CHECK ((direction = ANY (ARRAY['credit'::text, 'debit'::text])))
);
CREATE TABLE frozen_raw.csv_rows (
    application_id text CONSTRAINT source_rows_application_id_not_null NOT NULL COLLATE pg_catalog."C",
    format text DEFAULT 'csv'::text CONSTRAINT source_rows_format_not_null NOT NULL,
    stream_id text CONSTRAINT source_rows_stream_id_not_null NOT NULL COLLATE pg_catalog."C",
    source text,
    account_type text,
    external_id text COLLATE pg_catalog."C",
    status text,
    action text,
    booking_date date,
    purchase_date date,
    value_date date,
    listed_date date,
    occurrence integer DEFAULT 1 CONSTRAINT source_rows_occurrence_not_null NOT NULL,
    line_number integer,
    amount numeric,
    direction text,
    currency text COLLATE pg_catalog."C",
    description text COLLATE pg_catalog."C",
    balance numeric,
    balance_direction text,
    confidence numeric,
    replaces_id text COLLATE pg_catalog."C",
    remittance text,
    batch_key bigint,
    first_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_first_seen_at_not_null NOT NULL,
    last_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_last_seen_at_not_null NOT NULL,
    claim_id bigint,
    delivery_id uuid,
    earlier_claim_ids bigint[],
    earlier_line_numbers integer[],
    is_noticed boolean DEFAULT false CONSTRAINT source_rows_is_noticed_not_null NOT NULL,
    row_key uuid GENERATED ALWAYS AS (((substr(md5(application_id), 1, 8) || substr(md5(((((((application_id || chr(31)) || stream_id) || chr(31)) || COALESCE(external_id, (((((((COALESCE((((COALESCE(booking_date, value_date, purchase_date) - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((COALESCE(remittance, description) || chr(31)), chr(31))))) || chr(31)) || (occurrence)::text)), 9)))::uuid) STORED CONSTRAINT source_rows_row_key_not_null NOT NULL,
    fingerprint uuid GENERATED ALWAYS AS ((md5((((((((((((((((((((COALESCE((((booking_date - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((purchase_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((value_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(balance))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(confidence))::text || chr(31)), chr(31))) || COALESCE((stream_id || chr(31)), chr(31))) || COALESCE((account_type || chr(31)), chr(31))) || COALESCE((external_id || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((action || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((description || chr(31)), chr(31))) || COALESCE((balance_direction || chr(31)), chr(31))) || COALESCE((replaces_id || chr(31)), chr(31))) || COALESCE((remittance || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE(((occurrence)::text || chr(31)), chr(31)))))::uuid) STORED CONSTRAINT source_rows_fingerprint_not_null NOT NULL,
    CONSTRAINT has_amount_and_date CHECK (
CASE
    WHEN (action = 'remove'::text) THEN (external_id IS NOT NULL)
    ELSE (COALESCE((abs(amount) < '1000000000000000'::numeric), false) AND (COALESCE(booking_date, value_date, purchase_date) IS NOT NULL))
END),
    CONSTRAINT has_known_direction CHECK ((direction = ANY (ARRAY['credit'::text, 'debit'::text])))
);
CREATE TABLE frozen_raw.enable_banking_rows (
    application_id text CONSTRAINT source_rows_application_id_not_null NOT NULL COLLATE pg_catalog."C",
    format text DEFAULT 'enable_banking'::text CONSTRAINT source_rows_format_not_null NOT NULL,
    stream_id text CONSTRAINT source_rows_stream_id_not_null NOT NULL COLLATE pg_catalog."C",
    source text,
    account_type text,
    external_id text COLLATE pg_catalog."C",
    status text,
    action text,
    booking_date date,
    purchase_date date,
    value_date date,
    listed_date date,
    occurrence integer DEFAULT 1 CONSTRAINT source_rows_occurrence_not_null NOT NULL,
    line_number integer,
    amount numeric,
    direction text,
    currency text COLLATE pg_catalog."C",
    description text COLLATE pg_catalog."C",
    balance numeric,
    balance_direction text,
    confidence numeric,
    replaces_id text COLLATE pg_catalog."C",
    remittance text,
    batch_key bigint,
    first_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_first_seen_at_not_null NOT NULL,
    last_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_last_seen_at_not_null NOT NULL,
    claim_id bigint,
    delivery_id uuid,
    earlier_claim_ids bigint[],
    earlier_line_numbers integer[],
    is_noticed boolean DEFAULT false CONSTRAINT source_rows_is_noticed_not_null NOT NULL,
    row_key uuid GENERATED ALWAYS AS (((substr(md5(application_id), 1, 8) || substr(md5(((((((application_id || chr(31)) || stream_id) || chr(31)) || COALESCE(external_id, (((((((COALESCE((((COALESCE(booking_date, value_date, purchase_date) - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((COALESCE(remittance, description) || chr(31)), chr(31))))) || chr(31)) || (occurrence)::text)), 9)))::uuid) STORED CONSTRAINT source_rows_row_key_not_null NOT NULL,
    fingerprint uuid GENERATED ALWAYS AS ((md5((((((((((((((((((((COALESCE((((booking_date - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((purchase_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((value_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(balance))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(confidence))::text || chr(31)), chr(31))) || COALESCE((stream_id || chr(31)), chr(31))) || COALESCE((account_type || chr(31)), chr(31))) || COALESCE((external_id || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((action || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((description || chr(31)), chr(31))) || COALESCE((balance_direction || chr(31)), chr(31))) || COALESCE((replaces_id || chr(31)), chr(31))) || COALESCE((remittance || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE(((occurrence)::text || chr(31)), chr(31)))))::uuid) STORED CONSTRAINT source_rows_fingerprint_not_null NOT NULL,
    CONSTRAINT has_amount_and_date CHECK (
CASE
    WHEN (action = 'remove'::text) THEN (external_id IS NOT NULL)
    ELSE (COALESCE((abs(amount) < '1000000000000000'::numeric), false) AND (COALESCE(booking_date, value_date, purchase_date) IS NOT NULL))
END),
    CONSTRAINT has_known_direction CHECK ((direction = ANY (ARRAY['credit'::text, 'debit'::text])))
);
CREATE TABLE frozen_raw.finicity_rows (
    application_id text CONSTRAINT source_rows_application_id_not_null NOT NULL COLLATE pg_catalog."C",
    format text DEFAULT 'finicity'::text CONSTRAINT source_rows_format_not_null NOT NULL,
    stream_id text CONSTRAINT source_rows_stream_id_not_null NOT NULL COLLATE pg_catalog."C",
    source text,
    account_type text,
    external_id text COLLATE pg_catalog."C",
    status text,
    action text,
    booking_date date,
    purchase_date date,
    value_date date,
    listed_date date,
    occurrence integer DEFAULT 1 CONSTRAINT source_rows_occurrence_not_null NOT NULL,
    line_number integer,
    amount numeric,
    direction text,
    currency text COLLATE pg_catalog."C",
    description text COLLATE pg_catalog."C",
    balance numeric,
    balance_direction text,
    confidence numeric,
    replaces_id text COLLATE pg_catalog."C",
    remittance text,
    batch_key bigint,
    first_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_first_seen_at_not_null NOT NULL,
    last_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_last_seen_at_not_null NOT NULL,
    claim_id bigint,
    delivery_id uuid,
    earlier_claim_ids bigint[],
    earlier_line_numbers integer[],
    is_noticed boolean DEFAULT false CONSTRAINT source_rows_is_noticed_not_null NOT NULL,
    row_key uuid GENERATED ALWAYS AS (((substr(md5(application_id), 1, 8) || substr(md5(((((((application_id || chr(31)) || stream_id) || chr(31)) || COALESCE(external_id, (((((((COALESCE((((COALESCE(booking_date, value_date, purchase_date) - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((COALESCE(remittance, description) || chr(31)), chr(31))))) || chr(31)) || (occurrence)::text)), 9)))::uuid) STORED CONSTRAINT source_rows_row_key_not_null NOT NULL,
    fingerprint uuid GENERATED ALWAYS AS ((md5((((((((((((((((((((COALESCE((((booking_date - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((purchase_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((value_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(balance))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(confidence))::text || chr(31)), chr(31))) || COALESCE((stream_id || chr(31)), chr(31))) || COALESCE((account_type || chr(31)), chr(31))) || COALESCE((external_id || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((action || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((description || chr(31)), chr(31))) || COALESCE((balance_direction || chr(31)), chr(31))) || COALESCE((replaces_id || chr(31)), chr(31))) || COALESCE((remittance || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE(((occurrence)::text || chr(31)), chr(31)))))::uuid) STORED CONSTRAINT source_rows_fingerprint_not_null NOT NULL,
    CONSTRAINT has_amount_and_date CHECK (
CASE
    WHEN (action = 'remove'::text) THEN (external_id IS NOT NULL)
    ELSE (COALESCE((abs(amount) < '1000000000000000'::numeric), false) AND (COALESCE(booking_date, value_date, purchase_date) IS NOT NULL))
END),
    CONSTRAINT has_known_direction CHECK ((direction = ANY (ARRAY['credit'::text, 'debit'::text])))
);
CREATE TABLE frozen_raw.frollo_rows (
    application_id text CONSTRAINT source_rows_application_id_not_null NOT NULL COLLATE pg_catalog."C",
    format text DEFAULT 'frollo'::text CONSTRAINT source_rows_format_not_null NOT NULL,
    stream_id text CONSTRAINT source_rows_stream_id_not_null NOT NULL COLLATE pg_catalog."C",
    source text,
    account_type text,
    external_id text COLLATE pg_catalog."C",
    status text,
    action text,
    booking_date date,
    purchase_date date,
    value_date date,
    listed_date date,
    occurrence integer DEFAULT 1 CONSTRAINT source_rows_occurrence_not_null NOT NULL,
    line_number integer,
    amount numeric,
    direction text,
    currency text COLLATE pg_catalog."C",
    description text COLLATE pg_catalog."C",
    balance numeric,
    balance_direction text,
    confidence numeric,
    replaces_id text COLLATE pg_catalog."C",
    remittance text,
    batch_key bigint,
    first_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_first_seen_at_not_null NOT NULL,
    last_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_last_seen_at_not_null NOT NULL,
    claim_id bigint,
    delivery_id uuid,
    earlier_claim_ids bigint[],
    earlier_line_numbers integer[],
    is_noticed boolean DEFAULT false CONSTRAINT source_rows_is_noticed_not_null NOT NULL,
    row_key uuid GENERATED ALWAYS AS (((substr(md5(application_id), 1, 8) || substr(md5(((((((application_id || chr(31)) || stream_id) || chr(31)) || COALESCE(external_id, (((((((COALESCE((((COALESCE(booking_date, value_date, purchase_date) - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((COALESCE(remittance, description) || chr(31)), chr(31))))) || chr(31)) || (occurrence)::text)), 9)))::uuid) STORED CONSTRAINT source_rows_row_key_not_null NOT NULL,
    fingerprint uuid GENERATED ALWAYS AS ((md5((((((((((((((((((((COALESCE((((booking_date - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((purchase_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((value_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(balance))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(confidence))::text || chr(31)), chr(31))) || COALESCE((stream_id || chr(31)), chr(31))) || COALESCE((account_type || chr(31)), chr(31))) || COALESCE((external_id || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((action || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((description || chr(31)), chr(31))) || COALESCE((balance_direction || chr(31)), chr(31))) || COALESCE((replaces_id || chr(31)), chr(31))) || COALESCE((remittance || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE(((occurrence)::text || chr(31)), chr(31)))))::uuid) STORED CONSTRAINT source_rows_fingerprint_not_null NOT NULL,
    CONSTRAINT has_amount_and_date CHECK (
CASE
    WHEN (action = 'remove'::text) THEN (external_id IS NOT NULL)
    ELSE (COALESCE((abs(amount) < '1000000000000000'::numeric), false) AND (COALESCE(booking_date, value_date, purchase_date) IS NOT NULL))
END),
    CONSTRAINT has_known_direction CHECK ((direction = ANY (ARRAY['credit'::text, 'debit'::text])))
);
CREATE TABLE frozen_raw.gocardless_rows (
    application_id text CONSTRAINT source_rows_application_id_not_null NOT NULL COLLATE pg_catalog."C",
    format text DEFAULT 'gocardless'::text CONSTRAINT source_rows_format_not_null NOT NULL,
    stream_id text CONSTRAINT source_rows_stream_id_not_null NOT NULL COLLATE pg_catalog."C",
    source text,
    account_type text,
    external_id text COLLATE pg_catalog."C",
    status text,
    action text,
    booking_date date,
    purchase_date date,
    value_date date,
    listed_date date,
    occurrence integer DEFAULT 1 CONSTRAINT source_rows_occurrence_not_null NOT NULL,
    line_number integer,
    amount numeric,
    direction text,
    currency text COLLATE pg_catalog."C",
    description text COLLATE pg_catalog."C",
    balance numeric,
    balance_direction text,
    confidence numeric,
    replaces_id text COLLATE pg_catalog."C",
    remittance text,
    batch_key bigint,
    first_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_first_seen_at_not_null NOT NULL,
    last_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_last_seen_at_not_null NOT NULL,
    claim_id bigint,
    delivery_id uuid,
    earlier_claim_ids bigint[],
    earlier_line_numbers integer[],
    is_noticed boolean DEFAULT false CONSTRAINT source_rows_is_noticed_not_null NOT NULL,
    row_key uuid GENERATED ALWAYS AS (((substr(md5(application_id), 1, 8) || substr(md5(((((((application_id || chr(31)) || stream_id) || chr(31)) || COALESCE(external_id, (((((((COALESCE((((COALESCE(booking_date, value_date, purchase_date) - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((COALESCE(remittance, description) || chr(31)), chr(31))))) || chr(31)) || (occurrence)::text)), 9)))::uuid) STORED CONSTRAINT source_rows_row_key_not_null NOT NULL,
    fingerprint uuid GENERATED ALWAYS AS ((md5((((((((((((((((((((COALESCE((((booking_date - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((purchase_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((value_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(balance))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(confidence))::text || chr(31)), chr(31))) || COALESCE((stream_id || chr(31)), chr(31))) || COALESCE((account_type || chr(31)), chr(31))) || COALESCE((external_id || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((action || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((description || chr(31)), chr(31))) || COALESCE((balance_direction || chr(31)), chr(31))) || COALESCE((replaces_id || chr(31)), chr(31))) || COALESCE((remittance || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE(((occurrence)::text || chr(31)), chr(31)))))::uuid) STORED CONSTRAINT source_rows_fingerprint_not_null NOT NULL,
    CONSTRAINT has_amount_and_date CHECK (
CASE
    WHEN (action = 'remove'::text) THEN (external_id IS NOT NULL)
    ELSE (COALESCE((abs(amount) < '1000000000000000'::numeric), false) AND (COALESCE(booking_date, value_date, purchase_date) IS NOT NULL))
END),
    CONSTRAINT has_known_direction CHECK ((direction = ANY (ARRAY['credit'::text, 'debit'::text])))
);
CREATE TABLE frozen_raw.mt940_rows (
    application_id text CONSTRAINT source_rows_application_id_not_null NOT NULL COLLATE pg_catalog."C",
    format text DEFAULT 'mt940'::text CONSTRAINT source_rows_format_not_null NOT NULL,
    stream_id text CONSTRAINT source_rows_stream_id_not_null NOT NULL COLLATE pg_catalog."C",
    source text,
    account_type text,
    external_id text COLLATE pg_catalog."C",
    status text,
    action text,
    booking_date date,
    purchase_date date,
    value_date date,
    listed_date date,
    occurrence integer DEFAULT 1 CONSTRAINT source_rows_occurrence_not_null NOT NULL,
    line_number integer,
    amount numeric,
    direction text,
    currency text COLLATE pg_catalog."C",
    description text COLLATE pg_catalog."C",
    balance numeric,
    balance_direction text,
    confidence numeric,
    replaces_id text COLLATE pg_catalog."C",
    remittance text,
    batch_key bigint,
    first_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_first_seen_at_not_null NOT NULL,
    last_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_last_seen_at_not_null NOT NULL,
    claim_id bigint,
    delivery_id uuid,
    earlier_claim_ids bigint[],
    earlier_line_numbers integer[],
    is_noticed boolean DEFAULT false CONSTRAINT source_rows_is_noticed_not_null NOT NULL,
    row_key uuid GENERATED ALWAYS AS (((substr(md5(application_id), 1, 8) || substr(md5(((((((application_id || chr(31)) || stream_id) || chr(31)) || COALESCE(external_id, (((((((COALESCE((((COALESCE(booking_date, value_date, purchase_date) - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((COALESCE(remittance, description) || chr(31)), chr(31))))) || chr(31)) || (occurrence)::text)), 9)))::uuid) STORED CONSTRAINT source_rows_row_key_not_null NOT NULL,
    fingerprint uuid GENERATED ALWAYS AS ((md5((((((((((((((((((((COALESCE((((booking_date - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((purchase_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((value_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(balance))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(confidence))::text || chr(31)), chr(31))) || COALESCE((stream_id || chr(31)), chr(31))) || COALESCE((account_type || chr(31)), chr(31))) || COALESCE((external_id || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((action || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((description || chr(31)), chr(31))) || COALESCE((balance_direction || chr(31)), chr(31))) || COALESCE((replaces_id || chr(31)), chr(31))) || COALESCE((remittance || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE(((occurrence)::text || chr(31)), chr(31)))))::uuid) STORED CONSTRAINT source_rows_fingerprint_not_null NOT NULL,
    CONSTRAINT has_amount_and_date CHECK (
CASE
    WHEN (action = 'remove'::text) THEN (external_id IS NOT NULL)
    ELSE (COALESCE((abs(amount) < '1000000000000000'::numeric), false) AND (COALESCE(booking_date, value_date, purchase_date) IS NOT NULL))
END),
    CONSTRAINT has_known_direction CHECK ((direction = ANY (ARRAY['credit'::text, 'debit'::text])))
);
CREATE TABLE frozen_raw.mx_rows (
    application_id text CONSTRAINT source_rows_application_id_not_null NOT NULL COLLATE pg_catalog."C",
    format text DEFAULT 'mx'::text CONSTRAINT source_rows_format_not_null NOT NULL,
    stream_id text CONSTRAINT source_rows_stream_id_not_null NOT NULL COLLATE pg_catalog."C",
    source text,
    account_type text,
    external_id text COLLATE pg_catalog."C",
    status text,
    action text,
    booking_date date,
    purchase_date date,
    value_date date,
    listed_date date,
    occurrence integer DEFAULT 1 CONSTRAINT source_rows_occurrence_not_null NOT NULL,
    line_number integer,
    amount numeric,
    direction text,
    currency text COLLATE pg_catalog."C",
    description text COLLATE pg_catalog."C",
    balance numeric,
    balance_direction text,
    confidence numeric,
    replaces_id text COLLATE pg_catalog."C",
    remittance text,
    batch_key bigint,
    first_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_first_seen_at_not_null NOT NULL,
    last_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_last_seen_at_not_null NOT NULL,
    claim_id bigint,
    delivery_id uuid,
    earlier_claim_ids bigint[],
    earlier_line_numbers integer[],
    is_noticed boolean DEFAULT false CONSTRAINT source_rows_is_noticed_not_null NOT NULL,
    row_key uuid GENERATED ALWAYS AS (((substr(md5(application_id), 1, 8) || substr(md5(((((((application_id || chr(31)) || stream_id) || chr(31)) || COALESCE(external_id, (((((((COALESCE((((COALESCE(booking_date, value_date, purchase_date) - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((COALESCE(remittance, description) || chr(31)), chr(31))))) || chr(31)) || (occurrence)::text)), 9)))::uuid) STORED CONSTRAINT source_rows_row_key_not_null NOT NULL,
    fingerprint uuid GENERATED ALWAYS AS ((md5((((((((((((((((((((COALESCE((((booking_date - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((purchase_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((value_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(balance))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(confidence))::text || chr(31)), chr(31))) || COALESCE((stream_id || chr(31)), chr(31))) || COALESCE((account_type || chr(31)), chr(31))) || COALESCE((external_id || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((action || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((description || chr(31)), chr(31))) || COALESCE((balance_direction || chr(31)), chr(31))) || COALESCE((replaces_id || chr(31)), chr(31))) || COALESCE((remittance || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE(((occurrence)::text || chr(31)), chr(31)))))::uuid) STORED CONSTRAINT source_rows_fingerprint_not_null NOT NULL,
    CONSTRAINT has_amount_and_date CHECK (
CASE
    WHEN (action = 'remove'::text) THEN (external_id IS NOT NULL)
    ELSE (COALESCE((abs(amount) < '1000000000000000'::numeric), false) AND (COALESCE(booking_date, value_date, purchase_date) IS NOT NULL))
END),
    CONSTRAINT has_known_direction CHECK ((direction = ANY (ARRAY['credit'::text, 'debit'::text])))
);
CREATE TABLE frozen_raw.ofx_rows (
    application_id text CONSTRAINT source_rows_application_id_not_null NOT NULL COLLATE pg_catalog."C",
    format text DEFAULT 'ofx'::text CONSTRAINT source_rows_format_not_null NOT NULL,
    stream_id text CONSTRAINT source_rows_stream_id_not_null NOT NULL COLLATE pg_catalog."C",
    source text,
    account_type text,
    external_id text COLLATE pg_catalog."C",
    status text,
    action text,
    booking_date date,
    purchase_date date,
    value_date date,
    listed_date date,
    occurrence integer DEFAULT 1 CONSTRAINT source_rows_occurrence_not_null NOT NULL,
    line_number integer,
    amount numeric,
    direction text,
    currency text COLLATE pg_catalog."C",
    description text COLLATE pg_catalog."C",
    balance numeric,
    balance_direction text,
    confidence numeric,
    replaces_id text COLLATE pg_catalog."C",
    remittance text,
    batch_key bigint,
    first_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_first_seen_at_not_null NOT NULL,
    last_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_last_seen_at_not_null NOT NULL,
    claim_id bigint,
    delivery_id uuid,
    earlier_claim_ids bigint[],
    earlier_line_numbers integer[],
    is_noticed boolean DEFAULT false CONSTRAINT source_rows_is_noticed_not_null NOT NULL,
    row_key uuid GENERATED ALWAYS AS (((substr(md5(application_id), 1, 8) || substr(md5(((((((application_id || chr(31)) || stream_id) || chr(31)) || COALESCE(external_id, (((((((COALESCE((((COALESCE(booking_date, value_date, purchase_date) - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((COALESCE(remittance, description) || chr(31)), chr(31))))) || chr(31)) || (occurrence)::text)), 9)))::uuid) STORED CONSTRAINT source_rows_row_key_not_null NOT NULL,
    fingerprint uuid GENERATED ALWAYS AS ((md5((((((((((((((((((((COALESCE((((booking_date - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((purchase_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((value_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(balance))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(confidence))::text || chr(31)), chr(31))) || COALESCE((stream_id || chr(31)), chr(31))) || COALESCE((account_type || chr(31)), chr(31))) || COALESCE((external_id || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((action || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((description || chr(31)), chr(31))) || COALESCE((balance_direction || chr(31)), chr(31))) || COALESCE((replaces_id || chr(31)), chr(31))) || COALESCE((remittance || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE(((occurrence)::text || chr(31)), chr(31)))))::uuid) STORED CONSTRAINT source_rows_fingerprint_not_null NOT NULL,
    CONSTRAINT has_amount_and_date CHECK (
CASE
    WHEN (action = 'remove'::text) THEN (external_id IS NOT NULL)
    ELSE (COALESCE((abs(amount) < '1000000000000000'::numeric), false) AND (COALESCE(booking_date, value_date, purchase_date) IS NOT NULL))
END),
    CONSTRAINT has_known_direction CHECK ((direction = ANY (ARRAY['credit'::text, 'debit'::text])))
);
CREATE TABLE frozen_raw.plaid_rows (
    application_id text CONSTRAINT source_rows_application_id_not_null NOT NULL COLLATE pg_catalog."C",
    format text DEFAULT 'plaid'::text CONSTRAINT source_rows_format_not_null NOT NULL,
    stream_id text CONSTRAINT source_rows_stream_id_not_null NOT NULL COLLATE pg_catalog."C",
    source text,
    account_type text,
    external_id text COLLATE pg_catalog."C",
    status text,
    action text,
    booking_date date,
    purchase_date date,
    value_date date,
    listed_date date,
    occurrence integer DEFAULT 1 CONSTRAINT source_rows_occurrence_not_null NOT NULL,
    line_number integer,
    amount numeric,
    direction text,
    currency text COLLATE pg_catalog."C",
    description text COLLATE pg_catalog."C",
    balance numeric,
    balance_direction text,
    confidence numeric,
    replaces_id text COLLATE pg_catalog."C",
    remittance text,
    batch_key bigint,
    first_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_first_seen_at_not_null NOT NULL,
    last_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_last_seen_at_not_null NOT NULL,
    claim_id bigint,
    delivery_id uuid,
    earlier_claim_ids bigint[],
    earlier_line_numbers integer[],
    is_noticed boolean DEFAULT false CONSTRAINT source_rows_is_noticed_not_null NOT NULL,
    row_key uuid GENERATED ALWAYS AS (((substr(md5(application_id), 1, 8) || substr(md5(((((((application_id || chr(31)) || stream_id) || chr(31)) || COALESCE(external_id, (((((((COALESCE((((COALESCE(booking_date, value_date, purchase_date) - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((COALESCE(remittance, description) || chr(31)), chr(31))))) || chr(31)) || (occurrence)::text)), 9)))::uuid) STORED CONSTRAINT source_rows_row_key_not_null NOT NULL,
    fingerprint uuid GENERATED ALWAYS AS ((md5((((((((((((((((((((COALESCE((((booking_date - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((purchase_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((value_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(balance))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(confidence))::text || chr(31)), chr(31))) || COALESCE((stream_id || chr(31)), chr(31))) || COALESCE((account_type || chr(31)), chr(31))) || COALESCE((external_id || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((action || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((description || chr(31)), chr(31))) || COALESCE((balance_direction || chr(31)), chr(31))) || COALESCE((replaces_id || chr(31)), chr(31))) || COALESCE((remittance || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE(((occurrence)::text || chr(31)), chr(31)))))::uuid) STORED CONSTRAINT source_rows_fingerprint_not_null NOT NULL,
    CONSTRAINT has_amount_and_date CHECK (
CASE
    WHEN (action = 'remove'::text) THEN (external_id IS NOT NULL)
    ELSE (COALESCE((abs(amount) < '1000000000000000'::numeric), false) AND (COALESCE(booking_date, value_date, purchase_date) IS NOT NULL))
END),
    CONSTRAINT has_known_direction CHECK ((direction = ANY (ARRAY['credit'::text, 'debit'::text])))
);
CREATE TABLE frozen_raw.simplefin_rows (
    application_id text CONSTRAINT source_rows_application_id_not_null NOT NULL COLLATE pg_catalog."C",
    format text DEFAULT 'simplefin'::text CONSTRAINT source_rows_format_not_null NOT NULL,
    stream_id text CONSTRAINT source_rows_stream_id_not_null NOT NULL COLLATE pg_catalog."C",
    source text,
    account_type text,
    external_id text COLLATE pg_catalog."C",
    status text,
    action text,
    booking_date date,
    purchase_date date,
    value_date date,
    listed_date date,
    occurrence integer DEFAULT 1 CONSTRAINT source_rows_occurrence_not_null NOT NULL,
    line_number integer,
    amount numeric,
    direction text,
    currency text COLLATE pg_catalog."C",
    description text COLLATE pg_catalog."C",
    balance numeric,
    balance_direction text,
    confidence numeric,
    replaces_id text COLLATE pg_catalog."C",
    remittance text,
    batch_key bigint,
    first_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_first_seen_at_not_null NOT NULL,
    last_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_last_seen_at_not_null NOT NULL,
    claim_id bigint,
    delivery_id uuid,
    earlier_claim_ids bigint[],
    earlier_line_numbers integer[],
    is_noticed boolean DEFAULT false CONSTRAINT source_rows_is_noticed_not_null NOT NULL,
    row_key uuid GENERATED ALWAYS AS (((substr(md5(application_id), 1, 8) || substr(md5(((((((application_id || chr(31)) || stream_id) || chr(31)) || COALESCE(external_id, (((((((COALESCE((((COALESCE(booking_date, value_date, purchase_date) - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((COALESCE(remittance, description) || chr(31)), chr(31))))) || chr(31)) || (occurrence)::text)), 9)))::uuid) STORED CONSTRAINT source_rows_row_key_not_null NOT NULL,
    fingerprint uuid GENERATED ALWAYS AS ((md5((((((((((((((((((((COALESCE((((booking_date - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((purchase_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((value_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(balance))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(confidence))::text || chr(31)), chr(31))) || COALESCE((stream_id || chr(31)), chr(31))) || COALESCE((account_type || chr(31)), chr(31))) || COALESCE((external_id || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((action || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((description || chr(31)), chr(31))) || COALESCE((balance_direction || chr(31)), chr(31))) || COALESCE((replaces_id || chr(31)), chr(31))) || COALESCE((remittance || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE(((occurrence)::text || chr(31)), chr(31)))))::uuid) STORED CONSTRAINT source_rows_fingerprint_not_null NOT NULL,
    CONSTRAINT has_amount_and_date CHECK (
CASE
    WHEN (action = 'remove'::text) THEN (external_id IS NOT NULL)
    ELSE (COALESCE((abs(amount) < '1000000000000000'::numeric), false) AND (COALESCE(booking_date, value_date, purchase_date) IS NOT NULL))
END),
    CONSTRAINT has_known_direction CHECK ((direction = ANY (ARRAY['credit'::text, 'debit'::text])))
);
CREATE TABLE frozen_raw.statement_rows (
    application_id text CONSTRAINT source_rows_application_id_not_null NOT NULL COLLATE pg_catalog."C",
    format text DEFAULT 'statement'::text CONSTRAINT source_rows_format_not_null NOT NULL,
    stream_id text CONSTRAINT source_rows_stream_id_not_null NOT NULL COLLATE pg_catalog."C",
    source text,
    account_type text,
    external_id text COLLATE pg_catalog."C",
    status text,
    action text,
    booking_date date,
    purchase_date date,
    value_date date,
    listed_date date,
    occurrence integer DEFAULT 1 CONSTRAINT source_rows_occurrence_not_null NOT NULL,
    line_number integer,
    amount numeric,
    direction text,
    currency text COLLATE pg_catalog."C",
    description text COLLATE pg_catalog."C",
    balance numeric,
    balance_direction text,
    confidence numeric,
    replaces_id text COLLATE pg_catalog."C",
    remittance text,
    batch_key bigint,
    first_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_first_seen_at_not_null NOT NULL,
    last_seen_at timestamp with time zone DEFAULT clock_timestamp() CONSTRAINT source_rows_last_seen_at_not_null NOT NULL,
    claim_id bigint,
    delivery_id uuid,
    earlier_claim_ids bigint[],
    earlier_line_numbers integer[],
    is_noticed boolean DEFAULT false CONSTRAINT source_rows_is_noticed_not_null NOT NULL,
    row_key uuid GENERATED ALWAYS AS (((substr(md5(application_id), 1, 8) || substr(md5(((((((application_id || chr(31)) || stream_id) || chr(31)) || COALESCE(external_id, (((((((COALESCE((((COALESCE(booking_date, value_date, purchase_date) - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((COALESCE(remittance, description) || chr(31)), chr(31))))) || chr(31)) || (occurrence)::text)), 9)))::uuid) STORED CONSTRAINT source_rows_row_key_not_null NOT NULL,
    fingerprint uuid GENERATED ALWAYS AS ((md5((((((((((((((((((((COALESCE((((booking_date - '2000-01-01'::date))::text || chr(31)), chr(31)) || COALESCE((((purchase_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((value_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE((((listed_date - '2000-01-01'::date))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(amount))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(balance))::text || chr(31)), chr(31))) || COALESCE(((trim_scale(confidence))::text || chr(31)), chr(31))) || COALESCE((stream_id || chr(31)), chr(31))) || COALESCE((account_type || chr(31)), chr(31))) || COALESCE((external_id || chr(31)), chr(31))) || COALESCE((status || chr(31)), chr(31))) || COALESCE((action || chr(31)), chr(31))) || COALESCE((direction || chr(31)), chr(31))) || COALESCE((currency || chr(31)), chr(31))) || COALESCE((description || chr(31)), chr(31))) || COALESCE((balance_direction || chr(31)), chr(31))) || COALESCE((replaces_id || chr(31)), chr(31))) || COALESCE((remittance || chr(31)), chr(31))) || COALESCE(((batch_key)::text || chr(31)), chr(31))) || COALESCE(((occurrence)::text || chr(31)), chr(31)))))::uuid) STORED CONSTRAINT source_rows_fingerprint_not_null NOT NULL,
    CONSTRAINT has_amount_and_date CHECK (
CASE
    WHEN (action = 'remove'::text) THEN (external_id IS NOT NULL)
    ELSE (COALESCE((abs(amount) < '1000000000000000'::numeric), false) AND (COALESCE(booking_date, value_date, purchase_date) IS NOT NULL))
END),
    CONSTRAINT has_known_direction CHECK ((direction = ANY (ARRAY['credit'::text, 'debit'::text])))
);
CREATE TABLE frozen_raw.delivery_accounts (
    application_id text NOT NULL COLLATE pg_catalog."C",
    claim_id bigint NOT NULL,
    list_id bigint,
    delivery_id uuid,
    stream_id text NOT NULL COLLATE pg_catalog."C",
    format text NOT NULL,
    source text,
    connection text,
    account_key text,
    account_number text,
    account_name text,
    account_type text,
    institution text,
    currency text,
    as_of timestamp with time zone DEFAULT now() NOT NULL,
    pull_date date,
    period_start date,
    period_end date,
    opening_balance numeric,
    opening_direction text,
    closing_balance numeric,
    closing_direction text,
    current_balance numeric,
    current_balance_date date,
    kind text DEFAULT 'snapshot'::text NOT NULL,
    is_interim boolean DEFAULT false NOT NULL,
    is_correction boolean DEFAULT false NOT NULL,
    has_unique_ids boolean DEFAULT false NOT NULL,
    has_more boolean DEFAULT false NOT NULL,
    page_key text,
    page_rows integer,
    total_rows integer,
    has_failed boolean DEFAULT false NOT NULL,
    fault text,
    layout text,
    row_count integer,
    first_row_date date,
    last_row_date date,
    has_running_balances boolean DEFAULT false NOT NULL,
    is_noticed boolean DEFAULT false NOT NULL,
    CONSTRAINT delivery_accounts_account_type_check CHECK ((account_type = ANY (ARRAY['checking'::text, 'savings'::text, 'credit_card'::text, 'loan'::text]))),
    CONSTRAINT delivery_accounts_closing_direction_check CHECK ((closing_direction = ANY (ARRAY['credit'::text, 'debit'::text]))),
    CONSTRAINT delivery_accounts_kind_check CHECK ((kind = ANY (ARRAY['snapshot'::text, 'sync'::text, 'notice'::text]))),
    CONSTRAINT delivery_accounts_opening_direction_check CHECK ((opening_direction = ANY (ARRAY['credit'::text, 'debit'::text])))
);
CREATE TABLE frozen_raw.delivery_log (
    application_id text NOT NULL COLLATE pg_catalog."C",
    delivery_id uuid NOT NULL,
    file_name text NOT NULL,
    format text NOT NULL,
    source text NOT NULL,
    hints jsonb DEFAULT '{}'::jsonb NOT NULL,
    sha256 text,
    size_bytes bigint,
    loaded_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
CREATE TABLE frozen_raw.applications (
    application_id text NOT NULL COLLATE pg_catalog."C",
    id_prefix text GENERATED ALWAYS AS (substr(md5(application_id), 1, 8)) STORED,
    changed_at timestamp with time zone DEFAULT now() NOT NULL,
    analysed_policy text,
    stored_policy text,
    stored_at timestamp with time zone
);
CREATE TABLE frozen_raw.account_rules (
    application_id text NOT NULL COLLATE pg_catalog."C",
    stream_id text NOT NULL COLLATE pg_catalog."C",
    other_stream_id text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    rule text NOT NULL,
    author text NOT NULL,
    decided_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT account_rules_rule_check CHECK ((rule = ANY (ARRAY['link'::text, 'separate'::text, 'flip_sign'::text, 'keep_sign'::text])))
);
CREATE TABLE frozen_raw.decisions (
    application_id text NOT NULL COLLATE pg_catalog."C",
    decision_id uuid DEFAULT gen_random_uuid() NOT NULL,
    subject_id uuid NOT NULL,
    decision text NOT NULL,
    target_id uuid,
    author text NOT NULL,
    note text,
    decided_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    undone_by text,
    undone_at timestamp with time zone,
    CONSTRAINT decisions_check CHECK ((((target_id IS NOT NULL) = (decision = 'duplicate_of'::text)) AND (target_id <> subject_id))),
    CONSTRAINT decisions_decision_check CHECK ((decision = ANY (ARRAY['duplicate_of'::text, 'distinct'::text, 'exclude'::text, 'accept'::text])))
);
CREATE TABLE frozen_raw.roster_accounts (
    application_id text NOT NULL COLLATE pg_catalog."C",
    source text NOT NULL,
    account text NOT NULL,
    standing text NOT NULL,
    CONSTRAINT roster_accounts_standing_check CHECK ((standing = ANY (ARRAY['expected'::text, 'excluded'::text])))
);
CREATE TABLE frozen_raw.delivery_files (
    application_id text NOT NULL COLLATE pg_catalog."C",
    delivery_id uuid NOT NULL,
    part_number integer NOT NULL,
    content bytea NOT NULL
);
ALTER TABLE ONLY frozen_raw.delivery_files ALTER COLUMN content SET STORAGE EXTERNAL;
CREATE TABLE frozen_raw.roster_feeds (
    application_id text NOT NULL COLLATE pg_catalog."C",
    source text NOT NULL,
    max_new_rows integer DEFAULT 200 NOT NULL,
    CONSTRAINT roster_feeds_max_new_rows_check CHECK ((max_new_rows >= 0))
);
CREATE TABLE frozen_raw.schema_version (
    version integer NOT NULL,
    code_digest text,
    seed_digest text
);
ALTER TABLE ONLY frozen_raw.source_rows ATTACH PARTITION frozen_raw.bai2_rows FOR VALUES IN ('bai2');
ALTER TABLE ONLY frozen_raw.source_rows ATTACH PARTITION frozen_raw.camt_rows FOR VALUES IN ('camt');
ALTER TABLE ONLY frozen_raw.source_rows ATTACH PARTITION frozen_raw.csv_rows FOR VALUES IN ('csv');
ALTER TABLE ONLY frozen_raw.source_rows ATTACH PARTITION frozen_raw.enable_banking_rows FOR VALUES IN ('enable_banking');
ALTER TABLE ONLY frozen_raw.source_rows ATTACH PARTITION frozen_raw.finicity_rows FOR VALUES IN ('finicity');
ALTER TABLE ONLY frozen_raw.source_rows ATTACH PARTITION frozen_raw.frollo_rows FOR VALUES IN ('frollo');
ALTER TABLE ONLY frozen_raw.source_rows ATTACH PARTITION frozen_raw.gocardless_rows FOR VALUES IN ('gocardless');
ALTER TABLE ONLY frozen_raw.source_rows ATTACH PARTITION frozen_raw.mt940_rows FOR VALUES IN ('mt940');
ALTER TABLE ONLY frozen_raw.source_rows ATTACH PARTITION frozen_raw.mx_rows FOR VALUES IN ('mx');
ALTER TABLE ONLY frozen_raw.source_rows ATTACH PARTITION frozen_raw.ofx_rows FOR VALUES IN ('ofx');
ALTER TABLE ONLY frozen_raw.source_rows ATTACH PARTITION frozen_raw.plaid_rows FOR VALUES IN ('plaid');
ALTER TABLE ONLY frozen_raw.source_rows ATTACH PARTITION frozen_raw.simplefin_rows FOR VALUES IN ('simplefin');
ALTER TABLE ONLY frozen_raw.source_rows ATTACH PARTITION frozen_raw.statement_rows FOR VALUES IN ('statement');
INSERT INTO frozen_raw.applications VALUES ('blue-door', DEFAULT, '2027-01-01 04:16:47.300046+00', '75cc9c4501618ffed83210d5a38183e5', '33430b778987c18cd1a79e559a31ea8b', '2027-01-01 04:16:47.39034+00');
INSERT INTO frozen_raw.csv_rows VALUES ('blue-door', 'csv', 'manual-d32f9ffb97', 'manual', NULL, NULL, NULL, NULL, '2026-06-02', NULL, NULL, NULL, 1, 2, -60.00, NULL, 'USD', 'KILN HIRE', NULL, NULL, NULL, NULL, NULL, NULL, '2026-06-25 00:00:00+00', '2026-06-25 00:00:00+00', -1413701469725474779, '4ff1d2d5-eca0-f6ab-31fa-07445c9384ac', NULL, NULL, true, DEFAULT, DEFAULT);
INSERT INTO frozen_raw.csv_rows VALUES ('blue-door', 'csv', 'manual-d32f9ffb97', 'manual', NULL, NULL, NULL, NULL, '2026-06-20', NULL, NULL, NULL, 1, 3, -60.00, NULL, 'USD', 'KILN', NULL, NULL, NULL, NULL, NULL, NULL, '2026-06-25 00:00:00+00', '2026-06-25 00:00:00+00', -1413701469725474779, '4ff1d2d5-eca0-f6ab-31fa-07445c9384ac', NULL, NULL, true, DEFAULT, DEFAULT);
INSERT INTO frozen_raw.csv_rows VALUES ('blue-door', 'csv', 'manual-d32f9ffb97', 'manual', NULL, NULL, NULL, NULL, '2026-06-25', NULL, NULL, NULL, 1, 4, 15.00, NULL, 'USD', 'TEST', NULL, NULL, NULL, NULL, NULL, NULL, '2026-06-25 00:00:00+00', '2026-06-25 00:00:00+00', -1413701469725474779, '4ff1d2d5-eca0-f6ab-31fa-07445c9384ac', NULL, NULL, true, DEFAULT, DEFAULT);
INSERT INTO frozen_raw.decisions VALUES ('blue-door', '316fc3bf-268b-5984-9698-19af00000001', '316fc3bf-40f2-25fd-94e5-cd4d71352b98', 'duplicate_of', '316fc3bf-155e-20bf-82ee-f29900b42794', 'credit desk', NULL, '2027-01-01 04:16:46.820587+00', NULL, NULL);
INSERT INTO frozen_raw.decisions VALUES ('blue-door', '316fc3bf-c8b3-7e50-886d-d34e00000001', '316fc3bf-d30f-f817-43a8-607da4249e99', 'exclude', NULL, 'credit desk', 'Typed in as a trial.', '2027-01-01 04:16:47.005647+00', NULL, NULL);
INSERT INTO frozen_raw.decisions VALUES ('blue-door', '316fc3bf-a9d2-b5e5-3a16-801b00000001', '316fc3bf-eb4e-14d8-40a6-ac055e5aecaf', 'exclude', NULL, 'credit desk', NULL, '2027-01-01 04:16:47.178016+00', 'audit desk', '2027-01-01 04:16:47.333163+00');
INSERT INTO frozen_raw.delivery_accounts VALUES ('blue-door', 5991561056639114613, 5035784600377305731, 'ff3ced81-de00-c9cd-607a-127cf4b8ae54', 'plaid-e64286c79d', 'plaid', 'plaid', NULL, 'plaid-account', '4417', 'Everyday', 'checking', NULL, NULL, '2026-05-12 00:00:00+00', '2026-05-12', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'snapshot', false, false, true, false, NULL, 3, 3, false, NULL, NULL, 3, '2026-05-04', '2026-05-12', false, true);
INSERT INTO frozen_raw.delivery_accounts VALUES ('blue-door', 3223263663924592886, 3223263663924592886, '39709663-fddc-6c2c-fada-d68ad0a26879', 'statement-0869ec26bc', 'statement', 'statement', NULL, NULL, '730195824417', NULL, 'checking', NULL, 'USD', '2026-06-01 00:00:00+00', '2026-06-01', '2026-05-01', '2026-05-31', 1000.00, NULL, 1891.00, NULL, NULL, NULL, 'snapshot', false, false, false, false, NULL, NULL, NULL, false, NULL, NULL, 3, '2026-05-04', '2026-05-12', false, true);
INSERT INTO frozen_raw.delivery_accounts VALUES ('blue-door', -1413701469725474779, -55945484245396833, '4ff1d2d5-eca0-f6ab-31fa-07445c9384ac', 'manual-d32f9ffb97', 'csv', 'manual', NULL, NULL, '4417', NULL, NULL, NULL, 'USD', '2026-06-25 00:00:00+00', '2026-06-25', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'snapshot', false, false, false, false, NULL, NULL, NULL, false, NULL, 'date = ''Date'', description = ''Description'', amount = ''Amount''; decimal point; spending negative', 3, '2026-06-02', '2026-06-25', false, true);
INSERT INTO frozen_raw.delivery_files VALUES ('blue-door', 'ff3ced81-de00-c9cd-607a-127cf4b8ae54', 0, '\x28b52ffd60ac01150800a2ce3025108baa0e067c74d24850f3fc9650ab8a7616e79d0d21184c557d60e4f9004ba8aaaaaa6e065982dfad34f5ad50f4240c381832683c0ec769400ee19c40b2288b12e196493b7503bf3fe88c5456e7f60542142b943048a5655d50aa769edb9b86c1780af8e07916dc440e8102c1f0fba557a51897285c02b0b845de8edcee9238699d17b6a56ddd735bc8fea01302a50364b8ac55efb4b592b1c22ed611b3e443737e9754d3737b80c230e777886deadc9ec4d953757e8f5352e0777be95521ec4702170060cbd482b882202ead65147020c0c94c40a5651bf0673c18452336132756d2212021c3b6300e6a22e8f0dce0f95c4e91e01c81256fe62f8aa904');
INSERT INTO frozen_raw.delivery_files VALUES ('blue-door', '39709663-fddc-6c2c-fada-d68ad0a26879', 0, '\x28b52ffd600001b50700724e30243089ea0193d44d23c9d490e1a42474e2b2724feb57741e13f9adb05a41adc034941414830d09d2f40e021a2c11305e238a18d2c334660dceb3f89454e12b042d166f800bde5330344502cdaebfd25b511bad299b59bbb334ca5f35d25c287b82c0aeadaff446683db4b73d09ab42dc17776ff121043aa8c7d39f553dc89fcd15c71500c69966d7d7c26b51b2523bab66d60a83a9d9b524feb4f68acdac1f4f19e25c88cdae6725b9cc1ad19a8649384ff303a2d9b59d8ec8f5d4fdabc6087b1213004059a4750859c50519c73292c11816fcd1cac624a1767960651be132908da038dc38e30d4d81707ff209823266a55064');
INSERT INTO frozen_raw.delivery_files VALUES ('blue-door', '4ff1d2d5-eca0-f6ab-31fa-07445c9384ac', 0, '\x28b52ffd20617502002404446174652c4465736372697074696f6e2c416d6f756e740a323032362d30362d30322c4b494c4e20484952452c2d36302e30303230352c544553542c31352e30300a03003a270002cf17130a');
INSERT INTO frozen_raw.delivery_log VALUES ('blue-door', 'ff3ced81-de00-c9cd-607a-127cf4b8ae54', 'file', 'plaid', 'plaid', '{"application": "blue-door"}', '9b5ea9d36e745eb1a52c577efee6323b4f8453f85fa2bbec2c3f076552748dca', 684, '2027-01-01 04:16:46.128479+00');
INSERT INTO frozen_raw.delivery_log VALUES ('blue-door', '39709663-fddc-6c2c-fada-d68ad0a26879', 'file', 'statement', 'statement', '{"application": "blue-door"}', 'cfbe9003e8ad33c3f74231165e24aae251a504740818304bdf1150de500f557d', 512, '2027-01-01 04:16:46.467006+00');
INSERT INTO frozen_raw.delivery_log VALUES ('blue-door', '4ff1d2d5-eca0-f6ab-31fa-07445c9384ac', 'file', 'csv', 'manual', '{"source": "manual", "account": "4417", "currency": "USD", "application": "blue-door"}', 'bc1e75845684992bb9c05c511f215ef64b6173360c1e2730594b783b1114e379', 97, '2027-01-01 04:16:46.634155+00');
INSERT INTO frozen_raw.plaid_rows VALUES ('blue-door', 'plaid', 'plaid-e64286c79d', 'plaid', 'checking', 'id-0', 'posted', NULL, '2026-05-04', NULL, NULL, NULL, 1, 1, 4.5, NULL, 'USD', 'BLUE DOOR COFFEE', NULL, NULL, NULL, NULL, NULL, NULL, '2026-05-12 00:00:00+00', '2026-05-12 00:00:00+00', 5991561056639114613, 'ff3ced81-de00-c9cd-607a-127cf4b8ae54', NULL, NULL, true, DEFAULT, DEFAULT);
INSERT INTO frozen_raw.plaid_rows VALUES ('blue-door', 'plaid', 'plaid-e64286c79d', 'plaid', 'checking', 'id-1', 'posted', NULL, '2026-05-04', NULL, NULL, NULL, 1, 2, 4.5, NULL, 'USD', 'BLUE DOOR COFFEE', NULL, NULL, NULL, NULL, NULL, NULL, '2026-05-12 00:00:00+00', '2026-05-12 00:00:00+00', 5991561056639114613, 'ff3ced81-de00-c9cd-607a-127cf4b8ae54', NULL, NULL, true, DEFAULT, DEFAULT);
INSERT INTO frozen_raw.plaid_rows VALUES ('blue-door', 'plaid', 'plaid-e64286c79d', 'plaid', 'checking', 'id-2', 'posted', NULL, '2026-05-12', NULL, NULL, NULL, 1, 3, -900.0, NULL, 'USD', 'TILLPOINT PAYOUT', NULL, NULL, NULL, NULL, NULL, NULL, '2026-05-12 00:00:00+00', '2026-05-12 00:00:00+00', 5991561056639114613, 'ff3ced81-de00-c9cd-607a-127cf4b8ae54', NULL, NULL, true, DEFAULT, DEFAULT);
INSERT INTO frozen_raw.schema_version VALUES (1, '8e50846286b361516878f81828ffa473534d3b8a8e5c4e6df1543d6d5532dc12', 'b246e448872b67ec74eae8f56c553187a18f2659ba82c147947889c334fcf707');
INSERT INTO frozen_raw.statement_rows VALUES ('blue-door', 'statement', 'statement-0869ec26bc', 'statement', 'checking', NULL, NULL, NULL, '2026-05-04', NULL, NULL, NULL, 1, 1, -4.50, NULL, 'USD', 'BLUE DOOR COFFEE', NULL, NULL, 0.9500, NULL, NULL, NULL, '2026-06-01 00:00:00+00', '2026-06-01 00:00:00+00', 3223263663924592886, '39709663-fddc-6c2c-fada-d68ad0a26879', NULL, NULL, true, DEFAULT, DEFAULT);
INSERT INTO frozen_raw.statement_rows VALUES ('blue-door', 'statement', 'statement-0869ec26bc', 'statement', 'checking', NULL, NULL, NULL, '2026-05-04', NULL, NULL, NULL, 2, 2, -4.50, NULL, 'USD', 'BLUE DOOR COFFEE', NULL, NULL, 0.9500, NULL, NULL, NULL, '2026-06-01 00:00:00+00', '2026-06-01 00:00:00+00', 3223263663924592886, '39709663-fddc-6c2c-fada-d68ad0a26879', NULL, NULL, true, DEFAULT, DEFAULT);
INSERT INTO frozen_raw.statement_rows VALUES ('blue-door', 'statement', 'statement-0869ec26bc', 'statement', 'checking', NULL, NULL, NULL, '2026-05-12', NULL, NULL, NULL, 1, 3, 900.00, NULL, 'USD', 'TILLPOINT PAYOUT', NULL, NULL, 0.9500, NULL, NULL, NULL, '2026-06-01 00:00:00+00', '2026-06-01 00:00:00+00', 3223263663924592886, '39709663-fddc-6c2c-fada-d68ad0a26879', NULL, NULL, true, DEFAULT, DEFAULT);
ALTER TABLE ONLY frozen_raw.account_rules
    ADD CONSTRAINT account_rules_pkey PRIMARY KEY (application_id, stream_id, other_stream_id);
ALTER TABLE ONLY frozen_raw.applications
    ADD CONSTRAINT applications_pkey PRIMARY KEY (application_id);
ALTER TABLE ONLY frozen_raw.source_rows
    ADD CONSTRAINT source_rows_pkey PRIMARY KEY (application_id, fingerprint, format);
ALTER TABLE ONLY frozen_raw.bai2_rows
    ADD CONSTRAINT bai2_rows_pkey PRIMARY KEY (application_id, fingerprint, format);
ALTER TABLE ONLY frozen_raw.camt_rows
    ADD CONSTRAINT camt_rows_pkey PRIMARY KEY (application_id, fingerprint, format);
ALTER TABLE ONLY frozen_raw.csv_rows
    ADD CONSTRAINT csv_rows_pkey PRIMARY KEY (application_id, fingerprint, format);
ALTER TABLE ONLY frozen_raw.decisions
    ADD CONSTRAINT decisions_pkey PRIMARY KEY (application_id, decision_id);
ALTER TABLE ONLY frozen_raw.delivery_accounts
    ADD CONSTRAINT delivery_accounts_pkey PRIMARY KEY (application_id, claim_id);
ALTER TABLE ONLY frozen_raw.delivery_files
    ADD CONSTRAINT delivery_files_pkey PRIMARY KEY (application_id, delivery_id, part_number);
ALTER TABLE ONLY frozen_raw.delivery_log
    ADD CONSTRAINT delivery_log_pkey PRIMARY KEY (application_id, delivery_id);
ALTER TABLE ONLY frozen_raw.enable_banking_rows
    ADD CONSTRAINT enable_banking_rows_pkey PRIMARY KEY (application_id, fingerprint, format);
ALTER TABLE ONLY frozen_raw.finicity_rows
    ADD CONSTRAINT finicity_rows_pkey PRIMARY KEY (application_id, fingerprint, format);
ALTER TABLE ONLY frozen_raw.frollo_rows
    ADD CONSTRAINT frollo_rows_pkey PRIMARY KEY (application_id, fingerprint, format);
ALTER TABLE ONLY frozen_raw.gocardless_rows
    ADD CONSTRAINT gocardless_rows_pkey PRIMARY KEY (application_id, fingerprint, format);
ALTER TABLE ONLY frozen_raw.mt940_rows
    ADD CONSTRAINT mt940_rows_pkey PRIMARY KEY (application_id, fingerprint, format);
ALTER TABLE ONLY frozen_raw.mx_rows
    ADD CONSTRAINT mx_rows_pkey PRIMARY KEY (application_id, fingerprint, format);
ALTER TABLE ONLY frozen_raw.ofx_rows
    ADD CONSTRAINT ofx_rows_pkey PRIMARY KEY (application_id, fingerprint, format);
ALTER TABLE ONLY frozen_raw.plaid_rows
    ADD CONSTRAINT plaid_rows_pkey PRIMARY KEY (application_id, fingerprint, format);
ALTER TABLE ONLY frozen_raw.roster_accounts
    ADD CONSTRAINT roster_accounts_pkey PRIMARY KEY (application_id, source, account);
ALTER TABLE ONLY frozen_raw.roster_feeds
    ADD CONSTRAINT roster_feeds_pkey PRIMARY KEY (application_id, source);
ALTER TABLE ONLY frozen_raw.simplefin_rows
    ADD CONSTRAINT simplefin_rows_pkey PRIMARY KEY (application_id, fingerprint, format);
ALTER TABLE ONLY frozen_raw.statement_rows
    ADD CONSTRAINT statement_rows_pkey PRIMARY KEY (application_id, fingerprint, format);
CREATE INDEX source_rows_application_id_idx ON ONLY frozen_raw.source_rows USING btree (application_id) WHERE (NOT is_noticed);
CREATE INDEX bai2_rows_application_id_idx ON frozen_raw.bai2_rows USING btree (application_id) WHERE (NOT is_noticed);
CREATE INDEX camt_rows_application_id_idx ON frozen_raw.camt_rows USING btree (application_id) WHERE (NOT is_noticed);
CREATE INDEX csv_rows_application_id_idx ON frozen_raw.csv_rows USING btree (application_id) WHERE (NOT is_noticed);
CREATE INDEX delivery_accounts_application_id_idx ON frozen_raw.delivery_accounts USING btree (application_id) WHERE (NOT is_noticed);
CREATE INDEX enable_banking_rows_application_id_idx ON frozen_raw.enable_banking_rows USING btree (application_id) WHERE (NOT is_noticed);
CREATE INDEX finicity_rows_application_id_idx ON frozen_raw.finicity_rows USING btree (application_id) WHERE (NOT is_noticed);
CREATE INDEX frollo_rows_application_id_idx ON frozen_raw.frollo_rows USING btree (application_id) WHERE (NOT is_noticed);
CREATE INDEX gocardless_rows_application_id_idx ON frozen_raw.gocardless_rows USING btree (application_id) WHERE (NOT is_noticed);
CREATE INDEX mt940_rows_application_id_idx ON frozen_raw.mt940_rows USING btree (application_id) WHERE (NOT is_noticed);
CREATE INDEX mx_rows_application_id_idx ON frozen_raw.mx_rows USING btree (application_id) WHERE (NOT is_noticed);
CREATE INDEX ofx_rows_application_id_idx ON frozen_raw.ofx_rows USING btree (application_id) WHERE (NOT is_noticed);
CREATE INDEX plaid_rows_application_id_idx ON frozen_raw.plaid_rows USING btree (application_id) WHERE (NOT is_noticed);
CREATE INDEX simplefin_rows_application_id_idx ON frozen_raw.simplefin_rows USING btree (application_id) WHERE (NOT is_noticed);
CREATE INDEX statement_rows_application_id_idx ON frozen_raw.statement_rows USING btree (application_id) WHERE (NOT is_noticed);
ALTER INDEX frozen_raw.source_rows_application_id_idx ATTACH PARTITION frozen_raw.bai2_rows_application_id_idx;
ALTER INDEX frozen_raw.source_rows_pkey ATTACH PARTITION frozen_raw.bai2_rows_pkey;
ALTER INDEX frozen_raw.source_rows_application_id_idx ATTACH PARTITION frozen_raw.camt_rows_application_id_idx;
ALTER INDEX frozen_raw.source_rows_pkey ATTACH PARTITION frozen_raw.camt_rows_pkey;
ALTER INDEX frozen_raw.source_rows_application_id_idx ATTACH PARTITION frozen_raw.csv_rows_application_id_idx;
ALTER INDEX frozen_raw.source_rows_pkey ATTACH PARTITION frozen_raw.csv_rows_pkey;
ALTER INDEX frozen_raw.source_rows_application_id_idx ATTACH PARTITION frozen_raw.enable_banking_rows_application_id_idx;
ALTER INDEX frozen_raw.source_rows_pkey ATTACH PARTITION frozen_raw.enable_banking_rows_pkey;
ALTER INDEX frozen_raw.source_rows_application_id_idx ATTACH PARTITION frozen_raw.finicity_rows_application_id_idx;
ALTER INDEX frozen_raw.source_rows_pkey ATTACH PARTITION frozen_raw.finicity_rows_pkey;
ALTER INDEX frozen_raw.source_rows_application_id_idx ATTACH PARTITION frozen_raw.frollo_rows_application_id_idx;
ALTER INDEX frozen_raw.source_rows_pkey ATTACH PARTITION frozen_raw.frollo_rows_pkey;
ALTER INDEX frozen_raw.source_rows_application_id_idx ATTACH PARTITION frozen_raw.gocardless_rows_application_id_idx;
ALTER INDEX frozen_raw.source_rows_pkey ATTACH PARTITION frozen_raw.gocardless_rows_pkey;
ALTER INDEX frozen_raw.source_rows_application_id_idx ATTACH PARTITION frozen_raw.mt940_rows_application_id_idx;
ALTER INDEX frozen_raw.source_rows_pkey ATTACH PARTITION frozen_raw.mt940_rows_pkey;
ALTER INDEX frozen_raw.source_rows_application_id_idx ATTACH PARTITION frozen_raw.mx_rows_application_id_idx;
ALTER INDEX frozen_raw.source_rows_pkey ATTACH PARTITION frozen_raw.mx_rows_pkey;
ALTER INDEX frozen_raw.source_rows_application_id_idx ATTACH PARTITION frozen_raw.ofx_rows_application_id_idx;
ALTER INDEX frozen_raw.source_rows_pkey ATTACH PARTITION frozen_raw.ofx_rows_pkey;
ALTER INDEX frozen_raw.source_rows_application_id_idx ATTACH PARTITION frozen_raw.plaid_rows_application_id_idx;
ALTER INDEX frozen_raw.source_rows_pkey ATTACH PARTITION frozen_raw.plaid_rows_pkey;
ALTER INDEX frozen_raw.source_rows_application_id_idx ATTACH PARTITION frozen_raw.simplefin_rows_application_id_idx;
ALTER INDEX frozen_raw.source_rows_pkey ATTACH PARTITION frozen_raw.simplefin_rows_pkey;
ALTER INDEX frozen_raw.source_rows_application_id_idx ATTACH PARTITION frozen_raw.statement_rows_application_id_idx;
ALTER INDEX frozen_raw.source_rows_pkey ATTACH PARTITION frozen_raw.statement_rows_pkey;
