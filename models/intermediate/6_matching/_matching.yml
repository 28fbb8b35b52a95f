models:
  - name: int_date_gaps
    description: >
      One row per two date groups of an account: the points that a pair loses for each gap between its two rows.
    data_tests: [unique: {arguments: {column_name: "(application_id, account_id, date_group, other_date_group)"}}]
  - name: int_island_lists
    description: >
      One row per island and two date groups in it: each group's pairs that are still to be lined up, in order.
    data_tests: [unique: {arguments: {column_name: "(application_id, island, date_group, other_date_group)"}}]
  - name: int_islands_lined_up
    description: One row per same-day pair and its counterpart in a date group of higher rank.
    data_tests: [unique: {arguments: {column_name: "(application_id, pair_id, other_group_rank)"}}]
  - name: int_leftovers
    description: One row per pair that some stream of its account lacks, on or near the days that the stream lists.
    data_tests: [unique: {arguments: {column_name: "(application_id, pair_id)"}}]
  - name: int_leftovers_judged
    description: >
      One row per left-over that has found no counterpart, and that is a copy of a row of its own stream or is in doubt.
    data_tests: [unique: {arguments: {column_name: "(application_id, pair_id)"}}]
  - name: int_leftovers_paired
    description: >
      One row per left-over that is the same payment as another, although their dates or their amounts differ.
    data_tests: [unique: {arguments: {column_name: "(application_id, pair_id)"}}]
  - name: int_pair_outcomes
    description: One row per pair that is decided, in doubt, or a copy of another pair.
    data_tests: [unique: {arguments: {column_name: "(application_id, pair_id)"}}]
  - name: int_payments
    description: One row per pair that is a copy of another, with the pair that its payment is known by.
    data_tests: [unique: {arguments: {column_name: "(application_id, pair_id)"}}]
  - name: int_rows_matched
    description: >
      One row per row of every source, with the payment that it belongs to and all that the choice among its copies
      needs.
    data_tests: [unique: {arguments: {column_name: "(application_id, transaction_id)"}}]
  - name: int_rows_paired
    description: >
      One row per posted row that may pair, with its pair after all three looks: same day, across days, and left-overs.
    data_tests: [unique: {arguments: {column_name: "(application_id, transaction_id)"}}]
  - name: int_rows_paired_across_days
    description: One row per same-day pair that joins a pair of another date group.
    data_tests: [unique: {arguments: {column_name: "(application_id, pair_id)"}}]
  - name: int_rows_paired_same_day
    description: >
      One row per posted row that may pair, paired with the rows that share its day and occurrence in other streams.
    data_tests: [unique: {arguments: {column_name: "(application_id, transaction_id)"}}]
  - name: int_island_pairs
    description: >
      One row per same-day pair and other date group of its island that could list it, with its points, and its
      counterpart if purchase dates say which that is.
    data_tests: [unique: {arguments: {column_name: "(application_id, pair_id, date_group, other_date_group)"}}]
  - name: int_island_choices
    description: >
      One row per island and two date groups in it, with the choices that each row has among the other group's.
    data_tests: [unique: {arguments: {column_name: "(application_id, my_pair_ids, other_group_rank)"}}]
  - name: int_leftover_links
    description: One row per two left-overs that could be one payment, and why.
    data_tests: [unique: {arguments: {column_name: "(application_id, pair_id, original_id)"}}]
  - name: int_pairs_disproved
    description: >
      One row per statement whose balances call for one more debit of a run, with the two lined-up rows that are
      therefore two payments.
    data_tests: [unique: {arguments: {column_name: "(application_id, claim_id)"}}]
  - name: int_leftover_repeats
    description: One row per left-over that may repeat another row of its stream, with the evidence.
    data_tests: [unique: {arguments: {column_name: "(application_id, pair_id)"}}]

unit_tests:
  - name: a_second_coffee_pairs_only_with_another_streams_second
    model: int_rows_paired_same_day
    given:
      - input: ref('bankdedup', 'int_account_rows')
        format: csv
        rows: |
          application_id,transaction_id,account_id,stream_id,date_group,status,currency,amount,match_date,has_rivals
          a,00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000009,bank,bank,posted,USD,-4.50,2026-05-04,true
          a,00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000009,bank,bank,posted,USD,-4.50,2026-05-04,true
          a,00000000-0000-0000-0000-000000000003,00000000-0000-0000-0000-000000000009,feed,feed,posted,USD,-4.50,2026-05-04,true
          a,00000000-0000-0000-0000-000000000004,00000000-0000-0000-0000-000000000009,feed,feed,posted,USD,-4.50,2026-05-13,true
      - {input: "ref('bankdedup', 'int_row_overrides')", rows: []}
      - {input: "ref('bankdedup', 'int_equal_rows')", rows: []}
    expect:
      format: csv
      rows: |
        transaction_id,island,occurrence,pair_id
        00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000001,1,00000000-0000-0000-0000-000000000001
        00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000001,2,00000000-0000-0000-0000-000000000002
        00000000-0000-0000-0000-000000000003,00000000-0000-0000-0000-000000000001,1,00000000-0000-0000-0000-000000000001
        00000000-0000-0000-0000-000000000004,00000000-0000-0000-0000-000000000004,1,00000000-0000-0000-0000-000000000004

  - name: purchase_dates_pair_rows_only_where_the_groups_agree_on_them
    model: int_island_pairs
    given:
      - input: ref('bankdedup', 'int_rows_paired_same_day')
        format: csv
        rows: |
          application_id,account_id,island,date_group,pair_id,match_date,purchase_date,occurrence,is_lined_up
          a,00000000-0000-0000-0000-000000000009,00000000-0000-0000-0000-000000000001,bank,00000000-0000-0000-0000-000000000001,2026-05-05,2026-05-04,1,true
          a,00000000-0000-0000-0000-000000000009,00000000-0000-0000-0000-000000000001,bank,00000000-0000-0000-0000-000000000002,2026-05-06,2026-05-05,1,true
          a,00000000-0000-0000-0000-000000000009,00000000-0000-0000-0000-000000000001,feed,00000000-0000-0000-0000-000000000003,2026-05-06,2026-05-04,1,true
          a,00000000-0000-0000-0000-000000000009,00000000-0000-0000-0000-000000000001,zoned,00000000-0000-0000-0000-000000000004,2026-05-06,2026-05-04,1,true
      - input: ref('bankdedup', 'int_streams')
        format: csv
        rows: |
          application_id,account_id,date_group,early_period_days,listed_days
          a,00000000-0000-0000-0000-000000000009,bank,0,"{[2026-04-01,2026-06-01)}"
          a,00000000-0000-0000-0000-000000000009,feed,0,"{[2026-04-01,2026-06-01)}"
          a,00000000-0000-0000-0000-000000000009,zoned,0,"{[2026-04-01,2026-06-01)}"
      - input: ref('bankdedup', 'int_date_gaps')
        format: csv
        rows: |
          application_id,account_id,date_group,other_date_group,has_exact_purchase_dates
          a,00000000-0000-0000-0000-000000000009,bank,feed,true
          a,00000000-0000-0000-0000-000000000009,feed,bank,true
    expect:
      format: csv
      rows: |
        pair_id,date_group,other_date_group,other_pair_id
        00000000-0000-0000-0000-000000000001,feed,bank,00000000-0000-0000-0000-000000000003
        00000000-0000-0000-0000-000000000002,feed,bank,
        00000000-0000-0000-0000-000000000003,feed,bank,00000000-0000-0000-0000-000000000001
        00000000-0000-0000-0000-000000000001,zoned,bank,
        00000000-0000-0000-0000-000000000002,zoned,bank,
        00000000-0000-0000-0000-000000000004,zoned,bank,
        00000000-0000-0000-0000-000000000003,zoned,feed,
        00000000-0000-0000-0000-000000000004,zoned,feed,

  - name: a_row_chooses_among_the_days_with_a_usual_gap
    model: int_island_choices
    given:
      - input: ref('bankdedup', 'int_island_lists')
        format: csv
        rows: |
          application_id,account_id,date_group,other_date_group,my_dates,my_points,their_dates,their_points,their_purchase_dates,their_payees
          a,00000000-0000-0000-0000-000000000009,feed,bank,"{2026-05-04,2026-05-07}","{5,5}","{2026-05-01,2026-05-05,2026-05-05,2026-05-08}","{5,5,5,5}","{infinity,infinity,infinity,infinity}","{BUS,BUS,BUS,BUS}"
      - input: ref('bankdedup', 'int_date_gaps')
        format: csv
        rows: |
          application_id,account_id,date_group,other_date_group,day_points
          a,00000000-0000-0000-0000-000000000009,feed,bank,"{6,6,6,6,6,0,0,6,6,6,6}"
    expect:
      format: csv
      rows: |
        choice_steps,first_places,last_places
        "{1,2}","{2,4}","{3,4}"

  - name: a_row_is_left_over_rather_than_shift_the_rest
    model: int_islands_lined_up
    given:
      - input: ref('bankdedup', 'int_island_choices')
        format: csv
        rows: |
          application_id,my_pair_ids,their_pair_ids,choice_steps,first_places,last_places,choice_points
          a,"{00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000003}","{00000000-0000-0000-0000-000000000006,00000000-0000-0000-0000-000000000007}","{1,2,3}","{1,2,2}","{1,2,2}","{9,3,9}"
      - {input: "ref('bankdedup', 'int_island_pairs')", rows: []}
    expect:
      format: csv
      rows: |
        pair_id,other_pair_id
        00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000006
        00000000-0000-0000-0000-000000000003,00000000-0000-0000-0000-000000000007

  - name: counterparts_are_followed_but_two_of_one_group_never_meet
    model: int_rows_paired_across_days
    given:
      - {input: "ref('bankdedup', 'int_pairs_disproved')", rows: []}
      - input: ref('bankdedup', 'int_islands_lined_up')
        format: csv
        rows: |
          application_id,pair_id,date_group,other_pair_id,other_group_rank
          a,00000000-0000-0000-0000-000000000002,feed,00000000-0000-0000-0000-000000000001,1
          a,00000000-0000-0000-0000-000000000003,export,00000000-0000-0000-0000-000000000001,1
          a,00000000-0000-0000-0000-000000000004,export,00000000-0000-0000-0000-000000000002,2
    expect:
      format: csv
      rows: |
        pair_id,joined_pair_id
        00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000001
        00000000-0000-0000-0000-000000000003,00000000-0000-0000-0000-000000000001

  - name: a_late_posting_takes_more_than_a_bare_amount
    model: int_leftover_links
    given:
      - {input: "ref('bankdedup', 'int_pairs_disproved')", rows: []}
      - input: ref('bankdedup', 'int_leftovers')
        format: csv
        rows: |
          application_id,pair_id,account_id,currency,amount,pairs_of_amount,first_date,description,stream_ids,date_groups,lacking_stream_ids
          a,00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000009,USD,-58.60,2,2026-03-02,Wren Books,{card},{card},{bank}
          a,00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000009,USD,-58.60,2,2026-03-19,POS WREN BOOKS,{bank},{bank},{card}
          a,00000000-0000-0000-0000-000000000003,00000000-0000-0000-0000-000000000009,USD,-20,2,2026-03-02,Cobalt Fuel,{card},{card},{bank}
          a,00000000-0000-0000-0000-000000000004,00000000-0000-0000-0000-000000000009,USD,-20,2,2026-03-19,ATM MILL RD,{bank},{bank},{card}
          a,00000000-0000-0000-0000-000000000005,00000000-0000-0000-0000-000000000009,USD,-492,2,2026-03-02,Check 2187,{card},{card},{bank}
          a,00000000-0000-0000-0000-000000000006,00000000-0000-0000-0000-000000000009,USD,-492,2,2026-03-29,CHECK 2188,{bank},{bank},{card}
      - input: ref('bankdedup', 'int_streams')
        format: csv
        rows: |
          application_id,stream_id
          a,card
          a,bank
    expect:
      format: csv
      rows: |
        pair_id,original_id,reason
        00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000002,late_posting

  - name: a_statement_flags_a_second_copy_but_not_a_debit_it_lacks
    model: int_leftovers_judged
    given:
      - {input: "ref('bankdedup', 'int_copies_repeated')", rows: []}
      - input: ref('bankdedup', 'int_leftovers')
        format: csv
        rows: |
          application_id,pair_id,account_id,island,amount,stream_ids,is_repeat,is_disproved
          a,00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000009,00000000-0000-0000-0000-000000000001,-9,{feed},true,true
          a,00000000-0000-0000-0000-000000000003,00000000-0000-0000-0000-000000000009,00000000-0000-0000-0000-000000000003,-700,{feed},false,true
      - input: ref('bankdedup', 'int_leftover_repeats')
        format: csv
        rows: |
          application_id,pair_id,repeated_id
          a,00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000001
      - input: ref('bankdedup', 'int_streams')
        format: csv
        rows: |
          application_id,account_id,stream_id
          a,00000000-0000-0000-0000-000000000009,feed
      - {input: "ref('bankdedup', 'int_leftovers_paired')", rows: []}
      - {input: "ref('bankdedup', 'int_decided_rows')", rows: []}
      - {input: "ref('bankdedup', 'int_row_overrides')", rows: []}
      - {input: "ref('bankdedup', 'int_suspect_rows')", rows: []}
    expect:
      format: csv
      rows: |
        pair_id,original_id,copy_reason,review_reason
        00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000001,surplus_copy,
        00000000-0000-0000-0000-000000000003,,,not_on_statement

  - name: a_repeat_that_another_source_lacks_is_kept_only_as_a_habit
    model: int_leftovers_judged
    given:
      - {input: "ref('bankdedup', 'int_copies_repeated')", rows: []}
      - input: ref('bankdedup', 'int_leftovers')
        format: csv
        rows: |
          application_id,pair_id,account_id,amount,stream_ids,lacking_stream_ids,is_repeat,is_disproved
          a,00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000009,-64.77,{feed},{other},true,false
          a,00000000-0000-0000-0000-000000000004,00000000-0000-0000-0000-000000000009,-4.50,{feed},{other},true,false
      - input: ref('bankdedup', 'int_leftover_repeats')
        format: csv
        rows: |
          application_id,pair_id,repeated_id,witness_count,is_unusual,is_shown_elsewhere
          a,00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000001,1,true,false
          a,00000000-0000-0000-0000-000000000004,00000000-0000-0000-0000-000000000003,1,false,true
      - input: ref('bankdedup', 'int_streams')
        format: csv
        rows: |
          application_id,account_id,stream_id,version_count
          a,00000000-0000-0000-0000-000000000009,feed,300
      - {input: "ref('bankdedup', 'int_leftovers_paired')", rows: []}
      - {input: "ref('bankdedup', 'int_decided_rows')", rows: []}
      - {input: "ref('bankdedup', 'int_row_overrides')", rows: []}
      - {input: "ref('bankdedup', 'int_suspect_rows')", rows: []}
    expect:
      format: csv
      rows: |
        pair_id,original_id,copy_reason,review_reason
        00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000001,doubtful_repeat,doubtful_repeat

  - name: two_in_a_day_are_a_habit_if_another_day_has_two
    model: int_leftover_repeats
    given:
      - input: ref('bankdedup', 'int_leftovers')
        format: csv
        rows: |
          application_id,pair_id,account_id,amount,stream_ids,lacking_stream_ids,is_repeat
          a,00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000009,-64.77,{feed},{other},true
          a,00000000-0000-0000-0000-000000000004,00000000-0000-0000-0000-000000000009,-4.50,{feed},{other},true
      - input: ref('bankdedup', 'int_rows_paired')
        format: csv
        rows: |
          application_id,account_id,transaction_id,final_pair_id,island,amount,stream_id,match_date,occurrence,is_repeat
          a,00000000-0000-0000-0000-000000000009,00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000001,-64.77,feed,2026-05-12,1,false
          a,00000000-0000-0000-0000-000000000009,00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000001,-64.77,feed,2026-05-12,2,true
          a,00000000-0000-0000-0000-000000000009,00000000-0000-0000-0000-000000000005,00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000001,-64.77,other,2026-05-12,1,false
          a,00000000-0000-0000-0000-000000000009,00000000-0000-0000-0000-000000000003,00000000-0000-0000-0000-000000000003,00000000-0000-0000-0000-000000000003,-4.50,feed,2026-05-12,1,false
          a,00000000-0000-0000-0000-000000000009,00000000-0000-0000-0000-000000000004,00000000-0000-0000-0000-000000000004,00000000-0000-0000-0000-000000000003,-4.50,feed,2026-05-12,2,true
      - input: ref('bankdedup', 'int_rows_paired_same_day')
        format: csv
        rows: |
          application_id,account_id,amount,stream_id,match_date,occurrence,is_repeat
          a,00000000-0000-0000-0000-000000000009,-64.77,feed,2026-05-12,2,true
          a,00000000-0000-0000-0000-000000000009,-4.50,feed,2026-05-12,2,true
          a,00000000-0000-0000-0000-000000000009,-4.50,other,2026-05-14,2,true
    expect:
      format: csv
      rows: |
        pair_id,repeated_id,witness_count,is_unusual,is_shown_elsewhere
        00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000001,1,true,false
        00000000-0000-0000-0000-000000000004,00000000-0000-0000-0000-000000000003,0,false,true

  - name: if_one_of_a_doubtful_pair_is_excluded_the_other_counts
    model: int_pair_outcomes
    given:
      - input: ref('bankdedup', 'int_decided_rows')
        format: csv
        rows: |
          application_id,transaction_id,is_excluded,decided_at
          a,00000000-0000-0000-0000-000000000001,true,2026-05-01
      - input: ref('bankdedup', 'int_row_overrides')
        format: csv
        rows: |
          application_id,transaction_id,original_id,copy_reason
          a,00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000001,doubtful_repeat
          a,00000000-0000-0000-0000-000000000004,00000000-0000-0000-0000-000000000003,doubtful_repeat
      - {input: "ref('bankdedup', 'int_leftovers_paired')", rows: []}
      - {input: "ref('bankdedup', 'int_leftovers_judged')", rows: []}
      - {input: "ref('bankdedup', 'int_rows_paired')", rows: []}
    expect:
      format: csv
      rows: |
        pair_id,is_excluded,original_pair_id
        00000000-0000-0000-0000-000000000001,true,
        00000000-0000-0000-0000-000000000002,false,
        00000000-0000-0000-0000-000000000004,false,00000000-0000-0000-0000-000000000003

  - name: copies_are_followed_to_the_end_and_a_circle_is_one_payment
    model: int_payments
    given:
      - input: ref('bankdedup', 'int_pair_outcomes')
        format: csv
        rows: |
          application_id,pair_id,original_pair_id
          a,00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000002
          a,00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000003
          a,00000000-0000-0000-0000-000000000005,00000000-0000-0000-0000-000000000006
          a,00000000-0000-0000-0000-000000000006,00000000-0000-0000-0000-000000000005
          a,00000000-0000-0000-0000-000000000007,00000000-0000-0000-0000-000000000006
    expect:
      format: csv
      rows: |
        pair_id,payment_pair_id
        00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000003
        00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000003
        00000000-0000-0000-0000-000000000005,00000000-0000-0000-0000-000000000006
        00000000-0000-0000-0000-000000000006,00000000-0000-0000-0000-000000000006
        00000000-0000-0000-0000-000000000007,00000000-0000-0000-0000-000000000006

  - name: a_payment_has_the_id_of_its_first_loaded_row
    model: int_rows_matched
    given:
      - input: ref('bankdedup', 'int_account_rows')
        format: csv
        rows: |
          application_id,transaction_id,loaded_at
          a,00000000-0000-0000-0000-000000000001,2026-06-02
          a,00000000-0000-0000-0000-000000000002,2026-06-01
          a,00000000-0000-0000-0000-000000000003,2026-06-02
      - input: ref('bankdedup', 'int_rows_paired')
        format: csv
        rows: |
          application_id,transaction_id,final_pair_id
          a,00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000001
          a,00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000001
      - {input: "ref('bankdedup', 'int_row_overrides')", rows: []}
      - {input: "ref('bankdedup', 'int_pair_outcomes')", rows: []}
      - {input: "ref('bankdedup', 'int_payments')", rows: []}
    expect:
      format: csv
      rows: |
        transaction_id,payment_id
        00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000002
        00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000002
        00000000-0000-0000-0000-000000000003,00000000-0000-0000-0000-000000000003

  - name: three_sources_join_the_last_but_one_stream_joins_it_once
    model: int_leftovers_paired
    given:
      - input: ref('bankdedup', 'int_leftover_links')
        format: csv
        rows: |
          application_id,pair_id,original_id,stream_ids,original_stream_ids,distance_days,reason,reason_rank
          a,00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000002,{export},{statement},1,purchase_date_or_balance,1
          a,00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000003,{export},{feed},27,purchase_date_or_balance,1
          a,00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000003,{statement},{feed},26,purchase_date_or_balance,1
          a,00000000-0000-0000-0000-000000000004,00000000-0000-0000-0000-000000000003,"{export,other}",{feed},30,late_posting,4
    expect:
      format: csv
      rows: |
        pair_id,original_id
        00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000003
        00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000003
