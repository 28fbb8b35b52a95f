unit_tests:
  - name: running_balances_chain_oldest_first_or_newest_first
    model: int_claims_summed
    given:
      - input: ref('bankdedup', 'int_claim_rows')
        rows:
          - {claim_id: 1, line_number: 1, amount: -10, balance: 90, has_running_balances: true}
          - {claim_id: 1, line_number: 2, amount: -5, balance: 85, has_running_balances: true}
          - {claim_id: 2, line_number: 1, amount: -5, balance: 85, has_running_balances: true}
          - {claim_id: 2, line_number: 2, amount: -10, balance: 90, has_running_balances: true}
          - {claim_id: 3, line_number: 1, amount: -10, balance: 90, has_running_balances: true}
          - {claim_id: 3, line_number: 2, amount: -5, balance: 80, has_running_balances: true}
    expect:
      rows:
        - {claim_id: 1, row_total: -15, implied_opening_balance: 100}
        - {claim_id: 2, row_total: -15, implied_opening_balance: 100}
        - {claim_id: 3, row_total: -15, implied_opening_balance: null}

  - name: balances_prove_a_claim_or_make_it_suspect
    model: int_claims_judged
    given:
      - input: ref('bankdedup', 'stg_deliveries__claims')
        rows:
          - {application_id: a, claim_id: 1, period_end: 2026-03-31, opening_balance: 100, closing_balance: 90}
          - {application_id: a, claim_id: 2, period_end: 2026-04-30, closing_balance: 80}
          - {application_id: a, claim_id: 3, period_end: 2026-05-31, opening_balance: 80, closing_balance: 75}
          - {application_id: a, claim_id: 4, period_end: 2026-06-30}
      - input: ref('bankdedup', 'int_claims_summed')
        rows:
          - {application_id: a, claim_id: 1, row_total: -10}
          - {application_id: a, claim_id: 2, row_total: -10}
          - {application_id: a, claim_id: 3, row_total: -10}
    expect:
      rows:
        - {claim_id: 1, balance_status: proven, difference: 0}
        - {claim_id: 2, balance_status: proven, difference: null}
        - {claim_id: 3, balance_status: suspect, difference: 5}
        - {claim_id: 4, balance_status: unverified, difference: null}
