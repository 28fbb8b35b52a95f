models:
  - name: ledger
    description: The posted rows that are not duplicates. Totals are taken from here.
    config:
      contract: {enforced: true}
    columns:
      - name: application_id
        data_type: text
        description: The borrower or household.
      - name: account_id
        data_type: uuid
        description: The real account, whatever each source calls it.
      - name: transaction_id
        data_type: uuid
        description: The row. The same deliveries give the same id in any database, and later ones do not change it.
      - name: source
        data_type: text
        description: "Where it came from: a row of the priority seed."
      - name: external_id
        data_type: text
        description: The source's own id or reference for the row, if it gave one.
      - name: posted_date
        data_type: date
        description: The booking date as the source wrote it.
      - name: amount
        data_type: pg_catalog.numeric
        description: Money in is positive, on every type of account.
      - name: currency
        data_type: text
        description: The ISO code, or XXX if nothing names one.
      - name: description
        data_type: text
        description: The source's text.
      - name: needs_review
        data_type: boolean
        description: The row is part of an open review item.
      - name: delivery_id
        data_type: uuid
        description: The file or response.
      - name: line_number
        data_type: integer
        description: The row's line in its newest delivery, or its position where the format has no lines.
      - name: payment_id
        data_type: uuid
        description: One real payment. It is the id of the payment's first-loaded row, so it stays as copies arrive.
