sources:
  - name: plaid
    schema: "{{ target.schema }}_raw"
    tables:
      - name: plaid_rows
        description: A row of /transactions/get, /transactions/sync or an asset report.
        config: {meta: {format: plaid}}

models:
  - name: stg_plaid__transactions
    description: One row per version, in the shape of `int_versions_unioned`.

unit_tests:
  - name: plaid_counts_money_out_as_positive_on_every_account
    model: stg_plaid__transactions
    given:
      - input: source('plaid', 'plaid_rows')
        rows:
          - {external_id: a, account_type: checking, amount: 10}
          - {external_id: b, account_type: credit_card, amount: 10, status: pending}
      - input: ref('bankdedup', 'stg_own__rows')
        rows: []
    expect:
      rows:
        - {external_id: a, amount: -10, status: posted}
        - {external_id: b, amount: -10, status: pending}
