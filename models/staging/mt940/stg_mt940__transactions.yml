sources:
  - name: mt940
    schema: "{{ target.schema }}_raw"
    tables:
      - name: mt940_rows
        description: A statement line of MT940 or MT942.
        config: {meta: {format: mt940}}

models:
  - name: stg_mt940__transactions
    description: One row per version, in the shape of `int_versions_unioned`.
