sources:
  - name: finicity
    schema: "{{ target.schema }}_raw"
    tables:
      - name: finicity_rows
        description: A row of a Finicity (Mastercard Open Finance) response.
        config: {meta: {format: finicity}}

models:
  - name: stg_finicity__transactions
    description: One row per version, in the shape of `int_versions_unioned`.

unit_tests:
  - name: finicity_signs_depend_on_the_account_type
    model: stg_finicity__transactions
    given:
      - input: source('finicity', 'finicity_rows')
        rows:
          - {external_id: a, account_type: checking, amount: -10, status: active}
          - {external_id: b, account_type: credit_card, amount: 10, status: active}
          - {external_id: c, account_type: checking, amount: -10, status: shadow}
      - input: ref('bankdedup', 'stg_own__rows')
        rows: []
    expect:
      rows:
        - {external_id: a, amount: -10, status: posted}
        - {external_id: b, amount: -10, status: posted}
        - {external_id: c, amount: -10, status: removed}
