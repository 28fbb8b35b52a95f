models:
  - name: posted_rows_ranked
    description: One row per posted row, with its source's priority.
  - name: classic_composite_key
    description: One row per posted row, and whether the plain composite key keeps it.
  - name: classic_coverage_blocks
    description: One row per posted row, and whether pure coverage blocks keep it.

unit_tests:
  - name: the_key_keeps_one_equal_row_and_every_reworded_one
    model: classic_composite_key
    given:
      - input: ref('bankdedup', 'posted_rows_ranked')
        rows:
          - {transaction_id: 00000000-0000-0000-0000-000000000001, priority: 2, description: COFFEE}
          - {transaction_id: 00000000-0000-0000-0000-000000000002, priority: 1, description: COFFEE}
          - {transaction_id: 00000000-0000-0000-0000-000000000003, priority: 3, description: Coffee}
    expect:
      rows:
        - {transaction_id: 00000000-0000-0000-0000-000000000001, is_kept: false}
        - {transaction_id: 00000000-0000-0000-0000-000000000002, is_kept: true}
        - {transaction_id: 00000000-0000-0000-0000-000000000003, is_kept: true}

  - name: an_older_block_adds_only_dates_before_every_fresher_one
    model: classic_coverage_blocks
    given:
      - input: ref('bankdedup', 'posted_rows_ranked')
        rows:
          - {stream_id: feed, posted_date: 2026-05-10}
          - {stream_id: feed, posted_date: 2026-05-30}
          - {stream_id: statement, posted_date: 2026-05-09}
          - {stream_id: statement, posted_date: 2026-05-20}
          - {stream_id: export, posted_date: 2026-05-08}
          - {stream_id: export, posted_date: 2026-05-09}
    expect:
      rows:
        - {posted_date: 2026-05-10, is_kept: true}
        - {posted_date: 2026-05-30, is_kept: true}
        - {posted_date: 2026-05-09, is_kept: true}
        - {posted_date: 2026-05-20, is_kept: false}
        - {posted_date: 2026-05-08, is_kept: true}
        - {posted_date: 2026-05-09, is_kept: false}
