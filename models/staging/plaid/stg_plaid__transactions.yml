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
