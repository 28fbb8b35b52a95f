models:
  - name: cashflow_entries
    description: >
      One row per ledger row, with its category and counterparty.
    config:
      contract: {enforced: true}
    columns:
      - name: application_id
        data_type: text
        description: The application.
      - name: account_id
        data_type: uuid
        description: The account.
      - name: payment_id
        data_type: uuid
        description: The payment.
      - name: transaction_id
        data_type: uuid
        description: The row that stands for it in `ledger`.
      - name: posted_date
        data_type: date
        description: The booking date.
      - name: amount
        data_type: pg_catalog.numeric
        description: Money in is positive.
      - name: currency
        data_type: text
        description: The ISO code, or XXX if nothing names one.
      - name: description
        data_type: text
        description: The source's text.
      - name: counterparty
        data_type: text
        description: The other party's name in capitals, or the bank's wording if it names nobody.
      - name: category
        data_type: text
        description: >
          One of `revenue`, `own_transfer`, `card_credit`, `financing`, `returned_deposit`, `returned_payment`, `refund`,
          `fee`, `debt_payment`, `other` or `disputed`.
      - name: reason
        data_type: text
        description: The rule that gave the category, or `decision`.
      - name: decision_id
        data_type: uuid
        description: That decision, which `bankdedup review undo` takes.
      - name: adjusted_inflow
        data_type: pg_catalog.numeric
        description: What the row adds to revenue. Negative for a return whose deposit was not found.
      - name: fee_kind
        data_type: text
        description: "`nsf` or `overdraft`, for such a fee."
      - name: paired_payment_id
        data_type: uuid
        description: The other half of a transfer, a return or a refund.
      - name: series_id
        data_type: uuid
        description: The row of `recurring_payments` that this is a payment of, or the funding of.
