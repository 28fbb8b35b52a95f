models:
  - name: freshness
    description: "One row per application: whether its stored copy is up to date."
    config:
      contract: {enforced: true}
    columns:
      - name: application_id
        data_type: text
        description: The borrower or household.
      - name: is_fresh
        data_type: boolean
        description: "`stored_transactions` equals `transactions` for it."
      - name: changed_at
        data_type: timestamptz
        description: Its last change, not counting plain inserts since the last build.
      - name: stored_at
        data_type: timestamptz
        description: Its last refresh.
