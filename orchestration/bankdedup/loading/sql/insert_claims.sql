insert into delivery_accounts (
    application_id,
    claim_id, list_id, delivery_id, stream_id, format, source, connection, account_key, account_number, account_name,
    account_type, institution, currency, as_of, pull_date, period_start, period_end, opening_balance, opening_direction,
    closing_balance, closing_direction, current_balance, current_balance_date, kind, is_interim, is_correction,
    has_unique_ids, has_more, page_key, page_rows, total_rows, has_failed, fault, layout, row_count, first_row_date,
    last_row_date, has_running_balances, has_open_signs, note, edits, pdf_producer, pdf_created_at, pdf_modified_at
)
select
    %(application)s,
    claim_id, list_id, delivery_id, stream_id, format, source, connection, account_key, account_number, account_name,
    account_type, institution, currency, as_of, pull_date, period_start, period_end, opening_balance, opening_direction,
    closing_balance, closing_direction, current_balance, current_balance_date, kind, is_interim, is_correction,
    has_unique_ids, has_more, page_key, page_rows, total_rows, has_failed, fault, layout, row_count, first_row_date,
    last_row_date, has_running_balances, has_open_signs, note, edits, pdf_producer, pdf_created_at, pdf_modified_at
from incoming_claims
