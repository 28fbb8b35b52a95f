models:
  - name: stored_transactions
    description: "Another name for `transactions`."
    config:
      contract: {enforced: true}
    columns:
      - name: application_id
        data_type: text
        description: The borrower or household.
      - name: account_id
        data_type: uuid
        description: The real account, whatever each source calls it.
        data_tests: [not_null]
      - name: transaction_id
        data_type: uuid
        description: The row. The same deliveries give the same id in any database, and later ones do not change it.
        data_tests: [unique, not_null]
      - name: source
        data_type: text
        description: "Where it came from: a row of the priority seed."
      - name: external_id
        data_type: text
        description: The source's own id or reference for the row, if it gave one.
      - name: posted_date
        data_type: date
        description: The booking date as the source wrote it.
        data_tests: [not_null]
      - name: amount
        data_type: pg_catalog.numeric
        description: Money in is positive, on every type of account.
        data_tests: [not_null]
      - name: currency
        data_type: text
        description: The ISO code, or XXX if nothing names one.
        data_tests: [not_null]
      - name: description
        data_type: text
        description: The source's text.
      - name: status
        data_type: text
        description: "`posted`, `pending` or `removed`. Only posted rows count."
        data_tests:
          - accepted_values: {arguments: {values: [posted, pending, removed]}}
      - name: is_duplicate
        data_type: boolean
        description: Another row stands for this transaction.
      - name: duplicate_of
        data_type: uuid
        description: That row. It is never a duplicate itself.
      - name: match_reason
        data_type: text
        description: The rule that made this row a duplicate.
      - name: needs_review
        data_type: boolean
        description: The row is part of an open review item.
      - name: review_reason
        data_type: text
        description: The kind of that item.
      - name: removal_reason
        data_type: text
        description: Why a row is removed, unless its source simply said so in its status.
      - name: purchase_date
        data_type: date
        description: The day of purchase or authorisation, if the source gave one.
      - name: confidence
        data_type: pg_catalog.numeric
        description: A document reader's confidence in the row, from 0 to 1.
      - name: stream_id
        data_type: text
        description: One source's link to the account.
      - name: delivery_id
        data_type: uuid
        description: The file or response.
      - name: line_number
        data_type: integer
        description: The row's line in its newest delivery, or its position where the format has no lines.
      - name: payment_id
        data_type: uuid
        description: One real payment. It is the id of the payment's first-loaded row, so it stays as copies arrive.
