models:
  - name: cashflow_monthly
    description: >
      One row per application, currency and month. What is not known is null, never zero.
    config:
      contract: {enforced: true}
    columns:
      - name: application_id
        data_type: text
        description: The application.
      - name: currency
        data_type: text
        description: The currency of every amount in the row. Currencies are never added together.
      - name: month
        data_type: date
        description: The month's first day.
      - name: inflow
        data_type: pg_catalog.numeric
        description: Money in, from `ledger`.
      - name: outflow
        data_type: pg_catalog.numeric
        description: Money out, as a positive number.
      - name: transfers_in
        data_type: pg_catalog.numeric
        description: The part of `inflow` that came from another of the applicant's accounts.
      - name: reversals_in
        data_type: pg_catalog.numeric
        description: The part of `inflow` that is a returned payment or a refund.
      - name: inflow_before_dedup
        data_type: pg_catalog.numeric
        description: Money in over every posted row, duplicates included.
      - name: outflow_before_dedup
        data_type: pg_catalog.numeric
        description: Money out over every posted row, duplicates included.
      - name: net
        data_type: pg_catalog.numeric
        description: Inflow less outflow.
      - name: adjusted_inflow
        data_type: pg_catalog.numeric
        description: Revenue, which is what customers and employers paid and kept paid.
      - name: row_count
        data_type: integer
        description: Ledger rows.
      - name: nsf_fee_count
        data_type: integer
        description: Fees for payments that the bank returned unpaid.
      - name: overdraft_fee_count
        data_type: integer
        description: Fees for payments that overdrew an account.
      - name: average_daily_balance
        data_type: pg_catalog.numeric
        description: The mean of the summed end-of-day balances of accounts other than cards and loans.
      - name: lowest_daily_balance
        data_type: pg_catalog.numeric
        description: The lowest of those daily sums.
      - name: negative_days
        data_type: integer
        description: Days on which any account other than a card or a loan ended below zero.
      - name: days_with_balance
        data_type: integer
        description: Days that the balance figures rest on.
      - name: days_covered
        data_type: integer
        description: Days on which at least one account is covered.
      - name: is_partial
        data_type: boolean
        description: Some account is not covered on some day, so the totals may be too low.
      - name: is_balance_partial
        data_type: boolean
        description: The balance figures lack some account or some day.
      - name: other_currency_rows
        data_type: integer
        description: The application's ledger rows in other currencies, which these totals leave out.
      - name: financing_in
        data_type: pg_catalog.numeric
        description: The part of `inflow` that was borrowed.
      - name: card_credits_in
        data_type: pg_catalog.numeric
        description: The part of `inflow` that was credited to a card or a loan, and is paired with nothing.
      - name: returned_deposits_in
        data_type: pg_catalog.numeric
        description: The part of `inflow` that the bank took back.
      - name: disputed_in
        data_type: pg_catalog.numeric
        description: The part of `inflow` that waits for a person to accept it.
      - name: other_in
        data_type: pg_catalog.numeric
        description: The rest of `inflow` that is not revenue, such as interest.
      - name: transfers_out
        data_type: pg_catalog.numeric
        description: The part of `outflow` that went to another of the applicant's accounts.
      - name: debt_payments_out
        data_type: pg_catalog.numeric
        description: The part of `outflow` that went to lenders and did not bounce.
      - name: deposit_count
        data_type: integer
        description: Rows of revenue.
      - name: returned_item_count
        data_type: integer
        description: The applicant's payments that the bank returned, whether it shows the return, a fee or both.
      - name: returned_deposit_count
        data_type: integer
        description: Deposits that the bank took back.
      - name: missing_accounts
        data_type: text[]
        description: The accounts that are not covered on some day, by type and last digits.
