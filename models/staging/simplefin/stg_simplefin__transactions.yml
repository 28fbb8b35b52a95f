sources:
  - name: simplefin
    schema: "{{ target.schema }}_raw"
    tables:
      - name: simplefin_rows
        description: A row of a SimpleFIN account set.
        config: {meta: {format: simplefin}}

models:
  - name: stg_simplefin__transactions
    description: One row per version, in the shape of `int_versions_unioned`.
