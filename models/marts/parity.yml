models:
  - name: parity
    description: >
      One row per classic method, account, currency and month, live: what the method loses and doubles against `ledger`.
    config:
      contract: {enforced: true}
    columns:
      - name: application_id
        data_type: text
        description: The application.
      - name: method
        data_type: text
        description: Either `composite_key` or `coverage_blocks`.
      - name: account_id
        data_type: uuid
        description: The account.
      - name: currency
        data_type: text
        description: The currency of every amount in the row. Currencies are never added together.
      - name: month
        data_type: date
        description: The first day of the month in which the ledger has the transaction.
      - name: ledger_rows
        data_type: integer
        description: Rows in `ledger`.
      - name: rows_lost
        data_type: integer
        description: Ledger rows of which the method keeps no copy.
      - name: rows_doubled
        data_type: integer
        description: Copies that the method keeps beyond the first.
      - name: amount_lost
        data_type: pg_catalog.numeric
        description: The size of the lost rows, in and out together.
      - name: amount_doubled
        data_type: pg_catalog.numeric
        description: The size of the doubled rows, in and out together.
      - name: ledger_inflow
        data_type: pg_catalog.numeric
        description: Money in, by `ledger`.
      - name: ledger_outflow
        data_type: pg_catalog.numeric
        description: Money out, by `ledger`, as a positive number.
      - name: inflow_difference
        data_type: pg_catalog.numeric
        description: The method's inflow less the ledger's.
      - name: outflow_difference
        data_type: pg_catalog.numeric
        description: The method's outflow less the ledger's.
      - name: six_month_inflow_difference
        data_type: pg_catalog.numeric
        description: The inflow difference over this month and the five before it.
      - name: six_month_outflow_difference
        data_type: pg_catalog.numeric
        description: The outflow difference over this month and the five before it.
      - name: key_collisions
        data_type: integer
        description: Real repeats that share their composite key with an earlier ledger row. Null for coverage blocks.
      - name: key_collision_rate
        data_type: pg_catalog.numeric
        description: Key collisions as a share of ledger rows, from 0 to 1.
