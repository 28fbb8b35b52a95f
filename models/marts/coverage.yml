models:
  - name: coverage
    description: "One row per account and range of days: the authoritative source, or a gap. Ranges never overlap."
    config:
      contract: {enforced: true}
    columns:
      - name: application_id
        data_type: text
        description: The borrower or household.
      - name: account_id
        data_type: uuid
        description: The real account, whatever each source calls it.
      - name: start_date
        data_type: date
        description: The first day.
      - name: end_date
        data_type: date
        description: The last day.
      - name: is_gap
        data_type: boolean
        description: No source is complete for these days.
      - name: source
        data_type: text
        description: The source of the freshest complete claim; ties go by priority.
      - name: stream_id
        data_type: text
        description: One source's link to the account.
      - name: is_proven
        data_type: boolean
        description: Some delivery's balances prove these days.
      - name: is_suspect
        data_type: boolean
        description: Only a delivery that does not add up covers them.
