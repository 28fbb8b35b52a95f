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

unit_tests:
  - name: a_direction_beats_the_way_that_a_card_statement_prints_charges
    model: stg_statement__transactions
    given:
      - input: source('statement', 'statement_rows')
        rows:
          - {line_number: 1, account_type: credit_card, amount: 10, balance: 110}
          - {line_number: 2, account_type: credit_card, amount: 10, direction: credit}
          - {line_number: 3, account_type: checking, amount: -10, balance: 90}
      - input: ref('bankdedup', 'stg_own__rows')
        rows: []
    expect:
      rows:
        - {line_number: 1, amount: -10, balance: -110}
        - {line_number: 2, amount: 10, balance: null}
        - {line_number: 3, amount: -10, balance: 90}
