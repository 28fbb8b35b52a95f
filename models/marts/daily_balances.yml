models:
  - name: daily_balances
    description: >
      One row per account and day, anchored on balances that the bank stated, less any rows that a person took out.
    config:
      contract: {enforced: true}
    columns:
      - name: application_id
        data_type: text
        description: The application.
      - name: account_id
        data_type: uuid
        description: The account.
      - name: day
        data_type: date
        description: The day.
      - name: currency
        data_type: text
        description: The account's currency.
      - name: balance
        data_type: pg_catalog.numeric
        description: The balance at the end of the day, with debt negative. Null where no anchor reaches.
      - name: is_stated
        data_type: boolean
        description: The bank stated this very figure.
      - name: is_covered
        data_type: boolean
        description: Some source is complete for the day.
      - name: anchor_day
        data_type: date
        description: The day that the balance is carried from by ledger rows. The day itself, if it needs none.
      - name: anchor_kind
        data_type: text
        description: Where that day's balance comes from, one of `proven`, `opening`, `closing`, `current` or `suspect`.
      - name: is_debt
        data_type: boolean
        description: The account is a card or a loan.
