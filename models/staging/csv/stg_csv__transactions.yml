sources:
  - name: csv
    schema: "{{ target.schema }}_raw"
    tables:
      - name: csv_rows
        description: A row of a CSV file or a spreadsheet.
        config: {meta: {format: csv}}

models:
  - name: stg_csv__transactions
    description: One row per version, in the shape of `int_versions_unioned`.
