models:
  - name: cashflow_account_monthly
    description: >
      One row per account, currency and month that the application spans. A month with no coverage and no rows is null.
    config:
      contract: {enforced: true}
    columns:
      - name: application_id
        data_type: text
        description: The application.
      - name: account_id
        data_type: uuid
        description: The account.
      - name: currency
        data_type: text
        description: The currency of every amount in the row. Currencies are never added together.
      - name: month
        data_type: date
        description: The month's first day.
      - name: is_debt
        data_type: boolean
        description: The account is a card or a loan. Null in a currency that is not the account's own.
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
      - name: row_count
        data_type: integer
        description: Ledger rows.
      - name: nsf_fee_count
        data_type: integer
        description: Fees for payments that the bank returned unpaid.
      - name: overdraft_fee_count
        data_type: integer
        description: Fees for payments that overdrew an account.
      - name: deposit_count
        data_type: integer
        description: Rows of revenue.
      - name: returned_item_count
        data_type: integer
        description: The applicant's payments that the bank returned, whether it shows the return, a fee or both.
      - name: returned_deposit_count
        data_type: integer
        description: Deposits that the bank took back.
      - name: average_daily_balance
        data_type: pg_catalog.numeric
        description: The mean of the account's end-of-day balances, with debt negative.
      - name: lowest_daily_balance
        data_type: pg_catalog.numeric
        description: The lowest of them.
      - name: negative_days
        data_type: integer
        description: Days that ended below zero. Zero on a card or a loan.
      - name: days_with_balance
        data_type: integer
        description: Days that the balance figures rest on.
      - name: days_covered
        data_type: integer
        description: Days on which the account is covered.
      - name: is_partial
        data_type: boolean
        description: The account is not covered on some day.
