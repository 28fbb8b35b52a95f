sources:
  - name: camt
    schema: "{{ target.schema }}_raw"
    tables:
      - name: camt_rows
        description: An entry of camt.052, 053 or 054.
        config: {meta: {format: camt}}

models:
  - name: stg_camt__transactions
    description: One row per version, in the shape of `int_versions_unioned`.
