sources:
  - name: lake
    schema: lake
    tables:
      - name: plaid_account
      - name: plaid_transaction
      - name: finicity_transactions
      - name: statements
      - name: statement_lines
