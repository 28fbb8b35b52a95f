unit_tests:
  - name: only_a_busy_stream_can_fall_silent
    model: int_silences
    given:
      - input: ref('bankdedup', 'int_streams_claimed')
        rows:
          - stream_id: busy
            complete_days: "{[2026-03-01,2026-03-29)}"
            proven_days: "{}"
            active_dates: >-
              {2026-03-01,2026-03-02,2026-03-03,2026-03-04,2026-03-18,2026-03-19,2026-03-20,2026-03-21,
              2026-03-22,2026-03-23,2026-03-24,2026-03-25,2026-03-26,2026-03-27,2026-03-28}
          - stream_id: quiet
            complete_days: "{[2026-01-01,2026-05-01)}"
            proven_days: "{}"
            active_dates: "{2026-01-01,2026-02-01,2026-03-01,2026-04-01}"
    expect:
      rows:
        - {stream_id: busy, silent_days: "[2026-03-05,2026-03-18)"}

  - name: rows_outweigh_last_digits_either_way
    model: int_account_links
    given:
      - input: ref('bankdedup', 'int_account_evidence')
        format: csv
        rows: |
          stream_id,has_same_digits,is_other_type,is_side_by_side,is_other_bank,common_count,fewer_count,more_count
          relink,true,false,false,false,0,0,0
          replaced_card,false,false,false,false,14,14,14
          same_ending,true,false,false,false,0,30,40
          side_by_side,true,false,true,false,14,14,14
          two_banks,true,false,false,true,0,0,0
    expect:
      rows:
        - {stream_id: relink, reason: last_digits}
        - {stream_id: replaced_card, reason: rows}
        - {stream_id: same_ending, reason: other_rows}
        - {stream_id: side_by_side, reason: distinct}
        - {stream_id: two_banks, reason: other_bank}

  - name: a_statement_cannot_join_side_by_side_accounts
    model: int_streams_resolved
    given:
      - input: ref('bankdedup', 'int_streams_described')
        rows:
          - {application_id: a, stream_id: business, first_as_of: 2026-05-01}
          - {application_id: a, stream_id: everyday, first_as_of: 2026-05-01}
          - {application_id: a, stream_id: statement, first_as_of: 2026-06-01}
      - input: ref('bankdedup', 'int_account_links')
        rows:
          - {application_id: a, stream_id: business, other_stream_id: everyday, reason: distinct, common_count: 0}
          - {application_id: a, stream_id: business, other_stream_id: statement, reason: last_digits, common_count: 0}
          - {application_id: a, stream_id: everyday, other_stream_id: statement, reason: rows, common_count: 9}
    expect:
      rows:
        - {stream_id: business, root_stream_id: business}
        - {stream_id: everyday, root_stream_id: everyday}
        - {stream_id: statement, root_stream_id: everyday}
