models:
  - name: recurring_payments
    description: >
      One row per series of payments out of one account to one party.
    config:
      contract: {enforced: true}
    columns:
      - name: application_id
        data_type: text
        description: The application.
      - name: account_id
        data_type: uuid
        description: The account.
      - name: series_id
        data_type: uuid
        description: The series. `cashflow_entries` has its rows.
      - name: counterparty
        data_type: text
        description: Who is paid.
      - name: amount
        data_type: pg_catalog.numeric
        description: The usual payment, as a positive number.
      - name: currency
        data_type: text
        description: The currency of every amount in the row.
      - name: is_fixed
        data_type: boolean
        description: The payments are equal.
      - name: frequency
        data_type: text
        description: "`daily`, `weekly`, `biweekly` or `monthly`."
      - name: first_date
        data_type: date
        description: The first payment seen.
      - name: last_date
        data_type: date
        description: The last.
      - name: payment_count
        data_type: integer
        description: Payments, including those that bounced.
      - name: bounced_count
        data_type: integer
        description: Payments that the bank returned.
      - name: monthly_cost
        data_type: pg_catalog.numeric
        description: What the series costs in a mean month.
      - name: is_debt
        data_type: boolean
        description: The series repays a loan or an advance.
      - name: debt_reason
        data_type: text
        description: The rule that says so, or `decision`.
      - name: is_active
        data_type: boolean
        description: It had not stopped by its account's last known day.
      - name: funded_date
        data_type: date
        description: The day of the deposit that it repays, if that was seen.
      - name: funded_amount
        data_type: pg_catalog.numeric
        description: That deposit.
