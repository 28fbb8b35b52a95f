unit_tests:
  - name: two_coffees_are_numbered_and_next_weeks_is_another_island
    model: int_rows_in_islands
    given:
      - input: ref('bankdedup', 'int_rows_placed')
        rows:
          - {line_number: 1, bucket: 1, match_date: 2026-05-04, stream_bit: 1, tie_rank: 1}
          - {line_number: 2, bucket: 1, match_date: 2026-05-04, stream_bit: 1, tie_rank: 2}
          - {line_number: 3, bucket: 1, match_date: 2026-05-06, stream_bit: 2}
          - {line_number: 4, bucket: 1, match_date: 2026-05-13, stream_bit: 2}
          - {line_number: 5, bucket: 2, match_date: 2026-05-13, stream_bit: 1}
    expect:
      rows:
        - {line_number: 1, island: 1, occurrence: 1}
        - {line_number: 2, island: 1, occurrence: 2}
        - {line_number: 3, island: 1, occurrence: 1}
        - {line_number: 4, island: 4, occurrence: 1}
        - {line_number: 5, island: 5, occurrence: 1}

  - name: the_second_coffee_pairs_only_with_another_streams_second
    model: int_rows_paired_by_day
    given:
      - input: ref('bankdedup', 'int_rows_in_islands')
        rows:
          - {island: 1, match_date: 2026-05-04, occurrence: 1, stream_bit: 1}
          - {island: 1, match_date: 2026-05-04, occurrence: 1, stream_bit: 2}
          - {island: 1, match_date: 2026-05-04, occurrence: 2, stream_bit: 2}
    expect:
      rows:
        - {occurrence: 1, stream_bit: 1, day_stream_bits: 3, is_lone: false}
        - {occurrence: 1, stream_bit: 2, day_stream_bits: 3, is_lone: false}
        - {occurrence: 2, stream_bit: 2, day_stream_bits: 2, is_lone: false}

  - name: different_days_pair_only_within_coverage
    model: int_rows_paired_across_days
    given:
      - input: ref('bankdedup', 'int_rows_paired_by_day')
        format: csv
        rows: |
          island,stream_bit,lane_bits,day_stream_bits,day_covered_bits,sought_bits,is_lone,proven_bits,has_proof
          1,1,1,1,2,2,true,0,false
          1,2,2,2,0,2,true,0,false
          2,1,1,1,0,0,true,0,false
          2,2,2,2,0,0,true,0,false
    expect:
      rows:
        - {island: 1, stream_bit: 1, is_queued: true}
        - {island: 1, stream_bit: 2, is_queued: true}
        - {island: 2, stream_bit: 1, is_queued: false}
        - {island: 2, stream_bit: 2, is_queued: false}

  - name: rank_chooses_within_a_group_and_a_surplus_copy_stands_alone
    model: int_rows_grouped
    given:
      - input: ref('bankdedup', 'int_rows_paired_across_days')
        format: csv
        rows: |
          position,description,choice_rank,match_date,occurrence,is_repeat,lacks_proof,finds_proof
          1,feed,20,2026-05-04,1,false,false,false
          2,feed again,20,2026-05-04,2,true,true,false
          3,statement,10,2026-05-04,1,false,false,false
    expect:
      rows:
        - {position: 1, kept_description: statement, is_alone: false}
        - {position: 2, kept_description: feed again, is_alone: true}
        - {position: 3, kept_description: statement, is_alone: false}
