sources:
  - name: enable_banking
    schema: "{{ target.schema }}_raw"
    tables:
      - name: enable_banking_rows
        description: A row of an Enable Banking response.
        config: {meta: {format: enable_banking}}

models:
  - name: stg_enable_banking__transactions
    description: One row per version, in the shape of `int_versions_unioned`.
