models:
  - name: int_review_accounts
    description: One row per stream whose signs are in question, and per pair of accounts that may be one.
    data_tests: [unique: {arguments: {column_name: "(application_id, kind, subject)"}}]
  - name: int_review_coverage
    description: One row per outage of a stream, and per long gap in an account's coverage.
    data_tests: [unique: {arguments: {column_name: "(application_id, kind, subject)"}}]
  - name: int_review_items
    description: One row per open review item.
    data_tests: [unique: {arguments: {column_name: "(application_id, item_id)"}}]
  - name: int_review_statements
    description: >
      One row per statement that a person should look at: it does not add up, contradicts the one before it, or was
      edited.
    data_tests: [unique: {arguments: {column_name: "(application_id, kind, subject)"}}]

unit_tests:
  - name: a_statement_must_open_where_the_last_one_closed
    model: int_review_statements
    given:
      - input: ref('bankdedup', 'int_claims')
        format: csv
        rows: |
          application_id,claim_id,stream_id,is_interim,difference,first_date,last_date,opening_balance,closing_balance
          a,1,bank,false,0,2026-03-01,2026-03-31,100,90
          a,2,bank,false,0,2026-04-01,2026-04-30,490,80
      - input: ref('bankdedup', 'int_streams')
        format: csv
        rows: |
          application_id,stream_id,is_excluded
          a,bank,false
      - {input: "ref('bankdedup', 'int_copies_misread')", rows: []}
      - {input: "ref('bankdedup', 'int_unlisted_versions')", rows: []}
      - {input: "ref('bankdedup', 'int_version_statuses')", rows: []}
      - {input: "ref('bankdedup', 'stg_deliveries__claims')", rows: []}
    expect:
      format: csv
      rows: |
        kind,amount_at_stake
        statements_disagree,400

  - name: a_missing_month_is_reviewed_and_a_long_weekend_is_not
    model: int_review_coverage
    given:
      - input: ref('bankdedup', 'int_streams')
        format: csv
        rows: |
          application_id,stream_id,account_id,source,is_excluded,outage_days,listed_days
          a,bank,00000000-0000-0000-0000-000000000009,csv,false,{},"{[2026-03-01,2026-04-01),[2026-05-01,2026-05-09),[2026-05-12,2026-06-01)}"
    expect:
      format: csv
      rows: |
        kind,first_date,last_date
        coverage_gap,2026-04-01,2026-04-30
