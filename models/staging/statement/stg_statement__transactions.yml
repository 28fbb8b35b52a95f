sources:
  - name: statement
    schema: "{{ target.schema }}_raw"
    tables:
      - name: statement_rows
        description: A row of Statement JSON or of a PDF statement.
        config: {meta: {format: statement}}

models:
  - name: stg_statement__transactions
    description: One row per version, in the shape of `int_versions_unioned`.
