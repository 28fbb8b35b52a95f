unit_tests:
  - name: a_newer_snapshot_rules_unless_it_is_partial_or_suspect
    model: int_ruling_pulls
    given:
      - input: ref('bankdedup', 'int_claims')
        format: csv
        rows: |
          claim_id,kind,is_interim,balance_status,is_whole,as_of,listed_days
          1,snapshot,false,unverified,true,2026-03-21,"[2026-03-01,2026-03-03)"
          2,snapshot,false,unverified,true,2026-03-26,"[2026-03-02,2026-03-04)"
          3,snapshot,false,unverified,false,2026-03-28,"[2026-03-03,2026-03-05)"
          4,snapshot,false,suspect,true,2026-03-30,"[2026-03-01,2026-03-05)"
    expect:
      rows:
        - {listed_date: 2026-03-01, claim_id: 1}
        - {listed_date: 2026-03-02, claim_id: 2}
        - {listed_date: 2026-03-03, claim_id: 2}
        - {listed_date: 2026-03-04, claim_id: 3}

  - name: an_id_continues_an_amended_row_but_not_a_reuse
    model: int_versions_by_id
    given:
      - input: ref('bankdedup', 'int_versions_contested')
        format: csv
        rows: |
          line_number,row_key,first_seen_at,posted_date,amount,description,status,kind,has_unique_ids,is_unlisted
          1,00000000-0000-0000-0000-000000000001,2026-03-03,2026-03-02,-40,FUEL,posted,snapshot,false,true
          2,00000000-0000-0000-0000-000000000001,2026-03-05,2026-03-02,-47,FUEL,posted,snapshot,false,false
          3,00000000-0000-0000-0000-000000000001,2026-04-05,2026-04-02,-900,RENT,posted,snapshot,false,false
    expect:
      rows:
        - {line_number: 1, line_rank: 1}
        - {line_number: 2, line_rank: 1}
        - {line_number: 3, line_rank: 2}
