sources:
  - name: enable_banking
    schema: "{{ target.schema }}_raw"
    tables:
      - name: enable_banking_rows
        description: A row of an Enable Banking response.
        config: {meta: {format: enable_banking}}

models:
  - name: stg_enable_banking__transactions
    description: One row per version, in the shape of `int_versions_unioned`.

unit_tests:
  - name: only_booked_rows_are_posted
    model: stg_enable_banking__transactions
    given:
      - input: source('enable_banking', 'enable_banking_rows')
        rows:
          - {external_id: a, amount: 7, direction: debit, status: BOOK}
          - {external_id: b, amount: 7, direction: debit, status: SCHD}
          - {external_id: c, amount: -7, direction: credit, status: RJCT}
    expect:
      rows:
        - {external_id: a, amount: -7, status: posted}
        - {external_id: b, amount: -7, status: pending}
        - {external_id: c, amount: 7, status: removed}
