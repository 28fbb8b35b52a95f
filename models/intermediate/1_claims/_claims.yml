models:
  - name: int_claim_rows
    description: One row per version and claim that listed it.
    data_tests: [unique: {arguments: {column_name: "(application_id, fingerprint, claim_id, line_number)"}}]
  - name: int_claims_balanced
    description: >
      One row per claim that states a balance or has a fault: proven by its own balances, suspect, or unverified.
    data_tests: [unique: {arguments: {column_name: "(application_id, claim_id)"}}]
  - name: int_claims_dated
    description: One row per claim, with its pull, the days that it claims, the days that it has in full, and its piece.
    data_tests: [unique: {arguments: {column_name: "(application_id, claim_id)"}}]

unit_tests:
  - name: balances_prove_a_claim_in_either_order_or_make_it_suspect
    model: int_claims_balanced
    given:
      - input: ref('bankdedup', 'stg_deliveries__claims')
        format: csv
        rows: |
          application_id,claim_id,has_running_balances,is_feed,opening_balance,closing_balance
          a,1,true,false,,
          a,2,true,false,,
          a,3,true,false,,
          a,4,false,false,100,95
          a,5,false,false,,90
      - input: ref('bankdedup', 'int_claim_rows')
        format: csv
        rows: |
          application_id,claim_id,line_number,status,amount,balance
          a,1,1,posted,-10,90
          a,1,2,posted,-5,85
          a,2,1,posted,-5,85
          a,2,2,posted,-10,90
          a,3,1,posted,-10,90
          a,3,2,posted,-5,80
          a,4,1,posted,-10,
          a,5,1,posted,-10,
    expect:
      format: csv
      rows: |
        claim_id,opening_balance,balance_status
        1,100,proven
        2,100,proven
        3,,suspect
        4,100,suspect
        5,,unverified

  - name: a_pull_lacks_its_own_day_and_a_masked_snapshot_is_a_piece
    model: int_claims_dated
    given:
      - input: ref('bankdedup', 'stg_deliveries__claims')
        format: csv
        rows: |
          application_id,claim_id,list_id,label,source,account_key,is_full_number,kind,has_more,has_failed,as_of,pull_date,period_start,period_end
          a,1,1,feed,plaid,key,false,snapshot,false,false,2026-03-20,2026-03-20,2026-03-01,2026-03-20
          a,2,2,masked,csv,,false,snapshot,false,false,2026-04-01,2026-04-01,2026-03-01,2026-03-31
          a,3,3,unfinished,plaid,key,false,sync,true,false,2026-03-20,2026-03-20,2026-03-01,
      - {input: "ref('bankdedup', 'stg_people__account_rules')", rows: []}
    expect:
      format: csv
      rows: |
        claim_id,piece_id,complete_days
        1,feed,"[2026-03-01,2026-03-20)"
        2,masked~2,"[2026-03-01,2026-04-01)"
        3,unfinished,empty
