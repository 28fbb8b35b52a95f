sources:
  - name: frollo
    schema: "{{ target.schema }}_raw"
    tables:
      - name: frollo_rows
        description: A row of a Frollo CSV export.
        config: {meta: {format: frollo}}

models:
  - name: stg_frollo__transactions
    description: One row per version, in the shape of `int_versions_unioned`.
