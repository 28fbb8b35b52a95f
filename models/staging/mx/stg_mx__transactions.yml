sources:
  - name: mx
    schema: "{{ target.schema }}_raw"
    tables:
      - name: mx_rows
        description: A row of an MX response.
        config: {meta: {format: mx}}

models:
  - name: stg_mx__transactions
    description: One row per version, in the shape of `int_versions_unioned`.
