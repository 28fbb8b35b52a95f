models:
  - name: freshness
    description: "One row per application: whether the public views are up to date for it."
    config:
      contract: {enforced: true}
    columns:
      - name: application_id
        data_type: text
        description: The borrower or household.
      - name: is_fresh
        data_type: boolean
        description: It has been refreshed since its rows, its decisions and the rules last changed. Your own tables count as of the last build.
      - name: changed_at
        data_type: timestamptz
        description: Its last change.
      - name: stored_at
        data_type: timestamptz
        description: Its last refresh. Null if it is not yet in the views.
      - name: fault
        data_type: text
        description: Why the last build could not take in its rows. The views show it as it was before.
