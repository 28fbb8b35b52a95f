models:
  - name: transactions
    description: Every row of every source in one shape, with its duplicates flagged.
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
      - name: status
        data_type: text
        description: "`posted`, `pending` or `removed`. Only posted rows count."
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

unit_tests:
  - name: the_source_with_the_lowest_priority_number_is_kept
    model: transactions
    given:
      - input: ref('bankdedup', 'int_rows_matched')
        format: csv
        rows: |
          application_id,transaction_id,payment_id,source,account_type,posted_date,description
          a,00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000001,plaid,checking,2026-05-04,Cafe
          a,00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000001,statement,checking,2026-05-04,SQ *CAFE
      - input: ref('bankdedup', 'stg_policy__source_priority')
        format: csv
        rows: |
          source,account_type,priority
          plaid,checking,1
          statement,checking,2
      - {input: "ref('bankdedup', 'int_refresh')", rows: []}
    expect:
      format: csv
      rows: |
        transaction_id,is_duplicate,duplicate_of,match_reason
        00000000-0000-0000-0000-000000000001,false,,
        00000000-0000-0000-0000-000000000002,true,00000000-0000-0000-0000-000000000001,same_day

  - name: flipping_the_priorities_keeps_the_other_row_of_the_same_payment
    model: transactions
    given:
      - input: ref('bankdedup', 'int_rows_matched')
        format: csv
        rows: |
          application_id,transaction_id,payment_id,source,account_type,posted_date,description
          a,00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000001,plaid,checking,2026-05-04,Cafe
          a,00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000001,statement,checking,2026-05-04,SQ *CAFE
      - input: ref('bankdedup', 'stg_policy__source_priority')
        format: csv
        rows: |
          source,account_type,priority
          plaid,checking,2
          statement,checking,1
      - {input: "ref('bankdedup', 'int_refresh')", rows: []}
    expect:
      format: csv
      rows: |
        transaction_id,is_duplicate,duplicate_of,match_reason
        00000000-0000-0000-0000-000000000001,true,00000000-0000-0000-0000-000000000002,same_day
        00000000-0000-0000-0000-000000000002,false,,
