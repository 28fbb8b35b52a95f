models:
  - name: stg_people__category_corrections
    description: One row per transaction or counterparty, and direction of money, with the category that a person gave it.
    data_tests:
      - unique:
          arguments: {column_name: "concat(decision_id, is_inflow)"}

unit_tests:
  - name: the_latest_correction_holds_in_each_direction_it_fits
    model: stg_people__category_corrections
    given:
      - input: source('bankdedup', 'category_corrections')
        rows:
          - {counterparty: OAK, category: other, decided_at: 2026-05-01}
          - {counterparty: OAK, category: debt_payment, decided_at: 2026-05-02}
          - {counterparty: OAK, category: revenue, decided_at: 2026-05-03, undone_at: 2026-05-04}
    expect:
      rows:
        - {is_inflow: true, category: other}
        - {is_inflow: false, category: debt_payment}
