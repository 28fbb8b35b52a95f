sources:
  - name: bai2
    schema: "{{ target.schema }}_raw"
    tables:
      - name: bai2_rows
        description: A BAI2 detail record.
        config: {meta: {format: bai2}}

models:
  - name: stg_bai2__transactions
    description: One row per version, in the shape of `int_versions_unioned`.
