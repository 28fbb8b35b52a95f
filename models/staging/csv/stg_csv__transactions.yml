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

unit_tests:
  - name: a_negative_debit_is_money_in
    model: stg_csv__transactions
    given:
      - input: source('csv', 'csv_rows')
        rows:
          - {line_number: 1, amount: 64, direction: debit}
          - {line_number: 2, amount: -14, direction: debit}
          - {line_number: 3, amount: -5}
    expect:
      rows:
        - {line_number: 1, amount: -64}
        - {line_number: 2, amount: 14}
        - {line_number: 3, amount: -5}
