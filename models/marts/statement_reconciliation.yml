models:
  - name: statement_reconciliation
    description: One row per delivery and account with balances. A card's debt is a negative balance.
    config:
      contract: {enforced: true}
    columns:
      - name: application_id
        data_type: text
        description: The borrower or household.
      - name: account_id
        data_type: uuid
        description: The real account, whatever each source calls it.
      - name: stream_id
        data_type: text
        description: One source's link to the account.
      - name: delivery_id
        data_type: uuid
        description: The file or response.
      - name: source
        data_type: text
        description: "Where it came from: a row of the priority seed."
      - name: period_start
        data_type: date
        description: The first day.
      - name: period_end
        data_type: date
        description: The last day.
      - name: currency
        data_type: text
        description: The ISO code, or XXX if nothing names one.
      - name: opening_balance
        data_type: pg_catalog.numeric
        description: As stated, or as the other balances imply.
      - name: closing_balance
        data_type: pg_catalog.numeric
        description: As stated, or as the running balances imply.
      - name: row_total
        data_type: pg_catalog.numeric
        description: The sum of its own posted rows.
      - name: adds_up
        data_type: boolean
        description: Its rows lead from its opening balance to its closing one.
      - name: difference
        data_type: pg_catalog.numeric
        description: Closing less opening less its rows.
      - name: fault
        data_type: text
        description: What its reader found wrong, such as control totals.
      - name: ledger_total
        data_type: pg_catalog.numeric
        description: The ledger's sum for its period, with each transaction on the day that it gives.
      - name: ledger_ties
        data_type: boolean
        description: The ledger leads from its opening balance to its closing one.
      - name: ledger_difference
        data_type: pg_catalog.numeric
        description: Closing less opening less the ledger.
      - name: continues_previous
        data_type: boolean
        description: It opens where the one before closed. Null if there is none, or they overlap.
      - name: days_since_previous
        data_type: integer
        description: The days between the two that neither covers.
      - name: explaining_transaction_ids
        data_type: uuid[]
        description: The rows on which it and the ledger differ.
