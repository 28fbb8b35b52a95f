models:
  - name: int_account_rows
    description: >
      One row per row, in its account, with the sign that its stream calls for and the day by which it is matched.
    data_tests: [unique: {arguments: {column_name: "(application_id, transaction_id)"}}]
  - name: int_copies_misread
    description: One row per row of a suspect statement that is a misreading of another row.
    data_tests: [unique: {arguments: {column_name: "(application_id, transaction_id)"}}]
  - name: int_copies_repeated
    description: One row per equal row that is a copy of another of its stream, or that is kept although it may be one.
    data_tests: [unique: {arguments: {column_name: "(application_id, transaction_id)"}}]
  - name: int_copies_replaced
    description: One row per pending, provisional or mistaken row that a posted row of its stream takes the place of.
    data_tests: [unique: {arguments: {column_name: "(application_id, transaction_id)"}}]
  - name: int_copies_resent
    description: >
      One row per equal row that its stream shows to have been sent twice, by its running balance or by a restarted
      sync.
    data_tests: [unique: {arguments: {column_name: "(application_id, transaction_id)"}}]
  - name: int_decided_rows
    description: One row per row that a person has decided, with what the decisions that stand mean together.
    data_tests: [unique: {arguments: {column_name: "(application_id, transaction_id)"}}]
  - name: int_equal_row_sets
    description: >
      One row per set of posted rows in one stream that agree in date, amount and text: in how many generations of ids
      it comes, and what the first rule of the risk seed that fits it says.
    data_tests: [unique: {arguments: {column_name: "(application_id, stream_id, posted_date, amount, description)"}}]
  - name: int_equal_rows
    description: >
      One row per posted row on a day when its stream has that amount more than once, or when another stream has it
      under several texts.
    data_tests: [unique: {arguments: {column_name: "(application_id, transaction_id)"}}]
  - name: int_instalments
    description: >
      One row per numbered instalment that another file lists, under another number, with the same date and amount.
    data_tests: [unique: {arguments: {column_name: "(application_id, transaction_id)"}}]
  - name: int_late_rows
    description: >
      One row per copy of a cheque or an instalment that streams date far apart under one number, with the last date.
    data_tests: [unique: {arguments: {column_name: "(application_id, transaction_id)"}}]
  - name: int_numbered_rows
    description: One row per posted row whose text has a cheque's number, or what may be an instalment's.
    data_tests: [unique: {arguments: {column_name: "(application_id, transaction_id)"}}]
  - name: int_row_overrides
    description: One row per row that matching must know more about.
    data_tests: [unique: {arguments: {column_name: "(application_id, transaction_id)"}}]
  - name: int_suspect_rows
    description: >
      One row per claim that does not add up and row of its account from around its period, its own or another's.
    data_tests: [unique: {arguments: {column_name: "(application_id, claim_id, transaction_id)"}}]
  - name: int_tie_breaks
    description: One row per row on a day when a stream has one amount for different payees.
    data_tests: [unique: {arguments: {column_name: "(application_id, transaction_id)"}}]
  - name: int_unsettled_rows
    description: >
      One row per row that is or was pending, that a newer snapshot lacks, or that names one that it replaces.
    data_tests: [unique: {arguments: {column_name: "(application_id, transaction_id)"}}]
  - name: int_pulls_balanced
    description: >
      One row per pull of a feed that states its balance: by how much the balance moved more than the rows that it
      brought.
    data_tests: [unique: {arguments: {column_name: "(application_id, stream_id, as_of)"}}]

unit_tests:
  - name: twins_straddle_each_others_ids_and_size_is_judged_by_currency
    model: int_equal_row_sets
    given:
      - input: ref('bankdedup', 'int_equal_rows')
        format: csv
        rows: |
          application_id,stream_id,posted_date,listed_date,amount,currency,description,has_id,id_sequence
          a,renewed,2026-05-01,2026-05-01,3000,AUD,PAY,true,1
          a,renewed,2026-05-01,2026-05-01,3000,AUD,PAY,true,11
          a,renewed,2026-05-04,2026-05-04,-5,AUD,TEA,true,2
          a,renewed,2026-05-04,2026-05-04,-5,AUD,TEA,true,12
          a,commuter,2026-05-01,2026-05-01,-5500,KRW,BUS,true,100
          a,commuter,2026-05-01,2026-05-01,-5500,KRW,BUS,true,900
          a,commuter,2026-05-04,2026-05-04,-5600,KRW,BUS,true,1000
          a,commuter,2026-05-04,2026-05-04,-5600,KRW,BUS,true,1900
      - input: ref('bankdedup', 'int_stream_rows')
        format: csv
        rows: |
          application_id,stream_id,listed_date,status
          a,renewed,2026-05-01,posted
          a,renewed,2026-05-01,posted
          a,renewed,2026-05-04,posted
          a,commuter,2026-05-01,posted
          a,commuter,2026-05-01,posted
          a,commuter,2026-05-04,posted
      - input: ref('bankdedup', 'int_streams')
        format: csv
        rows: |
          application_id,stream_id
          a,renewed
          a,commuter
      - input: ref('bankdedup', 'currency_scales')
        format: csv
        rows: |
          units_per_dollar,currencies
          1000,CLP KRW
      - input: ref('bankdedup', 'stg_policy__repeat_risk')
        rows:
          - {rule_order: 1, min_amount: 500, description_pattern: "", repeat_action: collapse}
          - {rule_order: 2, min_amount: 0, description_pattern: "", repeat_action: keep}
    expect:
      format: csv
      rows: |
        stream_id,amount,generations,repeat_action
        renewed,3000,2,collapse
        renewed,-5,2,keep
        commuter,-5500,1,keep
        commuter,-5600,1,keep

  - name: risk_settles_equal_rows_of_two_pages_unless_balances_prove_both
    model: int_copies_repeated
    given:
      - input: ref('bankdedup', 'int_equal_row_sets')
        format: csv
        rows: |
          application_id,stream_id,posted_date,amount,description,row_count,generations,has_batches,repeat_action
          a,feed,2026-05-01,3000,PAY,2,1,true,collapse
          a,feed,2026-05-01,-5,TEA,2,1,true,keep
          a,bank,2026-05-01,3000,PAY,2,1,true,collapse
      - input: ref('bankdedup', 'int_equal_rows')
        format: csv
        rows: |
          application_id,transaction_id,stream_id,posted_date,amount,description,batch_key,claim_id
          a,00000000-0000-0000-0000-000000000001,feed,2026-05-01,3000,PAY,1,1
          a,00000000-0000-0000-0000-000000000002,feed,2026-05-01,3000,PAY,2,1
          a,00000000-0000-0000-0000-000000000003,feed,2026-05-01,-5,TEA,1,1
          a,00000000-0000-0000-0000-000000000004,feed,2026-05-01,-5,TEA,2,1
          a,00000000-0000-0000-0000-000000000005,bank,2026-05-01,3000,PAY,1,2
          a,00000000-0000-0000-0000-000000000006,bank,2026-05-01,3000,PAY,2,2
      - input: ref('bankdedup', 'int_claims')
        format: csv
        rows: |
          application_id,claim_id,row_count,balance_status
          a,1,9,unverified
          a,2,9,proven
    expect:
      format: csv
      rows: |
        transaction_id,original_id,review_reason
        00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000001,doubtful_repeat
        00000000-0000-0000-0000-000000000004,,doubtful_repeat

  - name: one_running_balance_is_one_row_unless_a_refund_came_between
    model: int_copies_resent
    given:
      - input: ref('bankdedup', 'int_equal_rows')
        format: csv
        rows: |
          application_id,transaction_id,stream_id,amount,balance
          a,00000000-0000-0000-0000-000000000001,twice,-10,90
          a,00000000-0000-0000-0000-000000000002,twice,-10,90
          a,00000000-0000-0000-0000-000000000003,refunded,-10,90
          a,00000000-0000-0000-0000-000000000004,refunded,-10,90
      - input: ref('bankdedup', 'int_stream_rows')
        format: csv
        rows: |
          application_id,stream_id,status,amount,balance
          a,twice,posted,-25,100
          a,refunded,posted,-25,100
          a,refunded,posted,10,100
      - {input: "ref('bankdedup', 'int_claims')", rows: []}
    expect:
      format: csv
      rows: |
        transaction_id,original_id,copy_reason
        00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000001,same_balance

  - name: a_hold_is_settled_by_its_payee_with_a_tip_and_not_by_a_stranger
    model: int_copies_replaced
    given:
      - input: ref('bankdedup', 'int_unsettled_rows')
        format: csv
        rows: |
          application_id,transaction_id,stream_id,stated_status,posted_date,amount,description,first_seen_at
          a,00000000-0000-0000-0000-000000000001,feed,pending,2026-05-01,-40,BISTRO,2026-05-01
      - input: ref('bankdedup', 'int_stream_rows')
        format: csv
        rows: |
          application_id,transaction_id,stream_id,status,is_unlisted,posted_date,amount,description,first_seen_at
          a,00000000-0000-0000-0000-000000000002,feed,posted,false,2026-05-02,-40,FUEL STOP,2026-05-05
          a,00000000-0000-0000-0000-000000000003,feed,posted,false,2026-05-04,-48,BISTRO 22,2026-05-05
    expect:
      format: csv
      rows: |
        transaction_id,original_id,copy_reason
        00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000003,pending_settled

  - name: the_row_that_would_make_a_statement_add_up_is_the_true_one
    model: int_copies_misread
    given:
      - input: ref('bankdedup', 'int_suspect_rows')
        format: csv
        rows: |
          application_id,transaction_id,claim_id,difference,is_own,is_unanswered,is_in_period,posted_date,amount
          a,00000000-0000-0000-0000-000000000001,1,-50,true,true,true,2026-05-04,-18.40
          a,00000000-0000-0000-0000-000000000002,1,-50,false,true,true,2026-05-05,-68.40
          a,00000000-0000-0000-0000-000000000003,1,-50,false,true,true,2026-05-05,-23.00
    expect:
      format: csv
      rows: |
        transaction_id,original_id
        00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000002

  - name: the_payee_that_most_streams_show_comes_first
    model: int_tie_breaks
    given:
      - input: ref('bankdedup', 'int_equal_rows')
        format: csv
        rows: |
          application_id,transaction_id,stream_id,has_several_texts,description
          a,00000000-0000-0000-0000-000000000001,bank,true,ATM MILL RD
          a,00000000-0000-0000-0000-000000000002,bank,true,SQ *ZEPHYR CAB
          a,00000000-0000-0000-0000-000000000003,feed,true,Zephyr Cab
      - input: ref('bankdedup', 'int_streams')
        format: csv
        rows: |
          application_id,stream_id
          a,bank
          a,feed
    expect:
      format: csv
      rows: |
        transaction_id,tie_rank
        00000000-0000-0000-0000-000000000001,2
        00000000-0000-0000-0000-000000000002,1
        00000000-0000-0000-0000-000000000003,1

  - name: a_check_card_purchase_is_no_cheque
    model: int_numbered_rows
    given:
      - input: ref('bankdedup', 'int_account_rows')
        format: csv
        rows: |
          stream_id,status,description,has_rivals
          cheque,posted,Roofer cheque no. 02187,true
          card,posted,CHECK CARD 0412 WREN BOOKS,true
          instalment,posted,LOJA Parcela 2/6,true
          date,posted,VIDEO 15/12,true
    expect:
      format: csv
      rows: |
        stream_id,cheque_number
        cheque,2187
        instalment,

  - name: a_number_moves_a_row_unless_an_address_date_or_second_try
    model: int_late_rows
    given:
      - input: ref('bankdedup', 'int_numbered_rows')
        format: sql
        rows: |
          select
              'a' as application_id,
              cast('00000000-0000-0000-0000-000000000000' as uuid) as account_id,
              cast('00000000-0000-0000-0000-00000000000' || to_hex(id) as uuid) as transaction_id,
              stream_id, amount, cheque_number, cast(instalment as integer []) as instalment, 'PAYEE' as payee_key,
              cast(day as date) as posted_date,
              cast(day as date) as match_date
          from (
              values
              (1, 'card', -80, null, '{3,4}', '2026-01-10'), (2, 'card', -80, null, '{4,4}', '2026-01-10'),
              (3, 'bank', -80, null, '{4,4}', '2026-04-10'),
              (4, 'card', -900, null, '{2,4}', '2026-02-01'), (5, 'bank', -900, null, '{2,4}', '2026-04-01'),
              (6, 'card', -9, null, '{11,15}', '2025-11-15'), (7, 'card', -9, null, '{12,15}', '2025-12-15'),
              (8, 'bank', -9, null, '{12,15}', '2026-12-15'),
              (9, 'card', -492, '2187', null, '2026-03-02'), (10, 'bank', -492, '2187', null, '2026-03-29'),
              (11, 'card', -150, '2188', null, '2026-02-20'), (12, 'bank', -150, '2188', null, '2026-04-02')
          ) as given (id, stream_id, amount, cheque_number, instalment, day)
      - input: ref('bankdedup', 'int_streams')
        format: csv
        rows: |
          application_id,account_id,stream_id,covered_days
          a,00000000-0000-0000-0000-000000000000,card,"{[2025-11-01,2026-03-15)}"
          a,00000000-0000-0000-0000-000000000000,bank,"{[2026-03-01,2027-01-01)}"
    expect:
      format: csv
      rows: |
        transaction_id,posting_date
        00000000-0000-0000-0000-000000000002,2026-04-10
        00000000-0000-0000-0000-000000000003,2026-04-10
        00000000-0000-0000-0000-000000000009,2026-03-29
        00000000-0000-0000-0000-00000000000a,2026-03-29

  - name: numbers_tell_instalments_apart_unless_one_file_lists_both
    model: int_instalments
    given:
      - input: ref('bankdedup', 'int_numbered_rows')
        format: csv
        rows: |
          application_id,transaction_id,stream_id,amount,instalment
          a,00000000-0000-0000-0000-000000000001,march,-234,"{1,6}"
          a,00000000-0000-0000-0000-000000000002,april,-234,"{2,6}"
          a,00000000-0000-0000-0000-000000000003,march,-3,"{2,3}"
          a,00000000-0000-0000-0000-000000000004,march,-3,"{3,3}"
          a,00000000-0000-0000-0000-000000000005,march,-80,"{1,4}"
          a,00000000-0000-0000-0000-000000000006,march,-80,"{2,4}"
          a,00000000-0000-0000-0000-000000000007,april,-80,"{3,4}"
    expect:
      format: csv
      rows: |
        transaction_id,instalment_number
        00000000-0000-0000-0000-000000000002,2
        00000000-0000-0000-0000-000000000006,2
        00000000-0000-0000-0000-000000000007,3

  - name: distinct_lasts_and_a_merge_across_accounts_is_dormant
    model: int_decided_rows
    given:
      - input: ref('bankdedup', 'stg_people__decisions')
        format: csv
        rows: |
          application_id,subject_id,decided_at,decision,target_id
          a,00000000-0000-0000-0000-000000000001,2026-05-01,distinct,
          a,00000000-0000-0000-0000-000000000001,2026-05-02,exclude,
          a,00000000-0000-0000-0000-000000000002,2026-05-03,duplicate_of,00000000-0000-0000-0000-000000000001
          a,00000000-0000-0000-0000-000000000003,2026-05-03,duplicate_of,00000000-0000-0000-0000-000000000001
      - input: ref('bankdedup', 'int_account_rows')
        format: csv
        rows: |
          application_id,transaction_id,account_id,status
          a,00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000008,posted
          a,00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000008,posted
          a,00000000-0000-0000-0000-000000000003,00000000-0000-0000-0000-000000000009,posted
    expect:
      format: csv
      rows: |
        transaction_id,is_distinct,is_excluded,merged_into_id
        00000000-0000-0000-0000-000000000001,true,true,
        00000000-0000-0000-0000-000000000002,false,false,00000000-0000-0000-0000-000000000001
        00000000-0000-0000-0000-000000000003,false,false,

  - name: distinct_takes_back_evidence_and_otherwise_parts_a_row
    model: int_row_overrides
    given:
      - {input: "ref('bankdedup', 'int_equal_rows')", rows: []}
      - input: ref('bankdedup', 'int_copies_repeated')
        format: csv
        rows: |
          application_id,transaction_id,original_id,copy_reason
          a,00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000001,resent
          a,00000000-0000-0000-0000-000000000003,00000000-0000-0000-0000-000000000001,resent
      - input: ref('bankdedup', 'int_decided_rows')
        format: csv
        rows: |
          application_id,transaction_id,decided_at,is_distinct,is_excluded
          a,00000000-0000-0000-0000-000000000003,2026-05-01,true,false
          a,00000000-0000-0000-0000-000000000004,2026-05-01,true,false
      - {input: "ref('bankdedup', 'int_version_statuses')", rows: []}
      - {input: "ref('bankdedup', 'int_copies_replaced')", rows: []}
      - {input: "ref('bankdedup', 'int_copies_misread')", rows: []}
      - {input: "ref('bankdedup', 'int_copies_resent')", rows: []}
      - {input: "ref('bankdedup', 'int_tie_breaks')", rows: []}
      - {input: "ref('bankdedup', 'int_instalments')", rows: []}
      - {input: "ref('bankdedup', 'int_late_rows')", rows: []}
    expect:
      format: csv
      rows: |
        transaction_id,original_id,stands_apart
        00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000001,true
        00000000-0000-0000-0000-000000000003,,false
        00000000-0000-0000-0000-000000000004,,true

  - name: a_feeds_balance_counts_only_if_it_is_seen_to_follow_the_rows
    model: int_pulls_balanced
    given:
      - input: ref('bankdedup', 'int_claims')
        format: csv
        rows: |
          application_id,stream_id,as_of,current_balance,has_unique_ids,has_failed
          a,exact,2026-05-01,100,true,false
          a,exact,2026-05-02,90,true,false
          a,exact,2026-05-03,83,true,false
          a,lagging,2026-05-01,100,true,false
          a,lagging,2026-05-02,90,true,false
          a,lagging,2026-05-03,90,true,false
          a,lagging,2026-05-04,76,true,false
          a,loose,2026-05-01,100,true,false
          a,loose,2026-05-02,93,true,false
      - input: ref('bankdedup', 'int_stream_rows')
        format: csv
        rows: |
          application_id,stream_id,status,first_posted_at,amount
          a,exact,posted,2026-05-02,-10
          a,exact,posted,2026-05-03,-14
          a,lagging,posted,2026-05-02,-10
          a,lagging,posted,2026-05-03,-14
          a,loose,posted,2026-05-02,-14
      - input: ref('bankdedup', 'int_streams')
        format: csv
        rows: |
          application_id,stream_id,amount_sign
          a,exact,1
          a,lagging,1
          a,loose,1
    expect:
      format: csv
      rows: |
        stream_id,difference
        exact,0
        exact,7
        lagging,0
        lagging,
        lagging,
        loose,

  - name: a_balance_that_moved_once_makes_the_second_row_a_copy
    model: int_copies_resent
    given:
      - input: ref('bankdedup', 'int_equal_rows')
        format: csv
        rows: |
          application_id,transaction_id,stream_id,posted_date,amount,description,line_number,pull_difference
          a,00000000-0000-0000-0000-000000000001,once,2026-05-04,-7,TEA,1,7
          a,00000000-0000-0000-0000-000000000002,once,2026-05-04,-7,TEA,2,7
          a,00000000-0000-0000-0000-000000000003,twice,2026-05-04,-7,TEA,1,0
          a,00000000-0000-0000-0000-000000000004,twice,2026-05-04,-7,TEA,2,0
      - {input: "ref('bankdedup', 'int_stream_rows')", rows: []}
      - {input: "ref('bankdedup', 'int_claims')", rows: []}
    expect:
      format: csv
      rows: |
        transaction_id,original_id,copy_reason
        00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000001,surplus_copy

  - name: a_sync_is_restarted_only_if_it_resends_half_a_page
    model: int_copies_resent
    given:
      - input: ref('bankdedup', 'int_equal_rows')
        format: csv
        rows: |
          application_id,transaction_id,stream_id,posted_date,amount,description,claim_id,first_seen_at,last_seen_at
          a,00000000-0000-0000-0000-000000000001,restarted,2026-05-04,-7,TEA,1,2026-05-05,2026-05-05
          a,00000000-0000-0000-0000-000000000002,restarted,2026-05-04,-7,POS Tea Room,2,2026-05-09,2026-05-09
          a,00000000-0000-0000-0000-000000000003,amended,2026-05-04,-7,TEA,3,2026-05-05,2026-05-05
          a,00000000-0000-0000-0000-000000000004,amended,2026-05-04,-7,TEA,4,2026-05-09,2026-05-09
      - input: ref('bankdedup', 'int_stream_rows')
        format: csv
        rows: |
          application_id,status,earlier_claim_ids
          a,posted,{1}
          a,posted,{3}
      - input: ref('bankdedup', 'int_claims')
        format: csv
        rows: |
          application_id,claim_id,kind,row_count
          a,1,sync,2
          a,2,sync,2
          a,3,sync,40
          a,4,sync,2
    expect:
      format: csv
      rows: |
        transaction_id,original_id,copy_reason
        00000000-0000-0000-0000-000000000002,00000000-0000-0000-0000-000000000001,resent

  - name: a_misread_fare_is_known_by_its_payee_but_a_stranger_is_not
    model: int_copies_misread
    given:
      - input: ref('bankdedup', 'int_suspect_rows')
        format: csv
        rows: |
          application_id,transaction_id,claim_id,stream_id,difference,is_own,is_unanswered,is_in_period,posted_date,amount,description,confidence
          a,00000000-0000-0000-0000-000000000001,1,scan,-81,true,true,true,2026-05-04,-9.75,KETTLE,0.7
          a,00000000-0000-0000-0000-000000000002,1,feed,-81,false,false,true,2026-05-04,-4.75,Kettle Lane,
          a,00000000-0000-0000-0000-000000000003,1,scan,-81,true,true,true,2026-05-08,-20.04,MARKET,0.7
          a,00000000-0000-0000-0000-000000000004,1,scan,-81,false,true,true,2026-05-08,-20.00,FUEL,0.9
    expect:
      format: csv
      rows: |
        transaction_id,original_id
        00000000-0000-0000-0000-000000000001,00000000-0000-0000-0000-000000000002
