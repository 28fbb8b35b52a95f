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

unit_tests:
  - name: mx_signs_by_type
    model: stg_mx__transactions
    given:
      - input: source('mx', 'mx_rows')
        rows:
          - {external_id: a, amount: 7, direction: debit, status: POSTED}
          - {external_id: b, amount: 7, direction: credit, status: PENDING}
    expect:
      rows:
        - {external_id: a, amount: -7, status: posted}
        - {external_id: b, amount: 7, status: pending}
