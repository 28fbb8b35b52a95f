sources:
  - name: finicity
    schema: "{{ target.schema }}_raw"
    tables:
      - name: finicity_rows
        description: A row of a Finicity (Mastercard Open Finance) response.
        config: {meta: {format: finicity}}

models:
  - name: stg_finicity__transactions
    description: One row per version, in the shape of `int_versions_unioned`.
