sources:
  - name: gocardless
    schema: "{{ target.schema }}_raw"
    tables:
      - name: gocardless_rows
        description: A row of a GoCardless Bank Account Data response.
        config: {meta: {format: gocardless}}

models:
  - name: stg_gocardless__transactions
    description: One row per version, in the shape of `int_versions_unioned`.
