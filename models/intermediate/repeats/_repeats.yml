unit_tests:
  - name: twins_straddle_each_others_ids_and_real_repeats_take_turns
    model: int_doubled_runs
    given:
      - input: ref('bankdedup', 'int_equal_rows')
        format: csv
        rows: |
          stream_id,run_number,posted_date,amount,row_count,has_ids,lowest_id,highest_id
          renewed,0,2026-05-01,3000,2,true,1,11
          renewed,0,2026-05-04,-5,4,true,2,13
          commuter,0,2026-05-01,-3,2,true,100,900
          commuter,0,2026-05-02,-3,2,true,1000,1900
    expect:
      rows:
        - {stream_id: renewed, amount: 3000, generations: 2}
        - {stream_id: renewed, amount: -5, generations: 2}
        - {stream_id: commuter, amount: -3, generations: 1}
        - {stream_id: commuter, amount: -3, generations: 1}

  - name: the_first_risk_rule_that_fits_decides
    model: int_equal_rows_rated
    given:
      - input: ref('bankdedup', 'int_doubled_runs')
        rows:
          - {source: frollo, amount: 90, description: Weekly SALARY}
          - {source: frollo, amount: -90, description: SALARY ADVANCE FEE}
          - {source: mx, amount: -2, description: FEE}
      - input: ref('bankdedup', 'stg_policy__repeat_risk')
        rows:
          - {rule_order: 1, source: mx, min_amount: 0, description_pattern: "", verdict: always_collapse}
          - {rule_order: 2, amount_sign: 1, min_amount: 0, description_pattern: salary, verdict: collapse}
          - {rule_order: 3, min_amount: 0, description_pattern: "", verdict: keep}
    expect:
      rows:
        - {amount: 90, verdict: collapse}
        - {amount: -90, verdict: keep}
        - {amount: -2, verdict: always_collapse}
