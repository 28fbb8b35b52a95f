models:
  - name: int_piece_accounts
    description: One row per piece, with its account and its stream.
    data_tests: [unique: {arguments: {column_name: "(application_id, piece_id)"}}]
  - name: int_piece_evidence
    description: One row per compared pair of pieces, with what their rows and balances say for and against one account.
    data_tests: [unique: {arguments: {column_name: "(application_id, piece_id, other_piece_id)"}}]
  - name: int_piece_links
    description: >
      One row per pair of pieces about which there is something to say: why they are one account, or why they are not.
    data_tests: [unique: {arguments: {column_name: "(application_id, piece_id, other_piece_id)"}}]
  - name: int_piece_overlaps
    description: >
      One row per piece and other piece whose days it has rows on: how many of those rows the other shows too.
    data_tests: [unique: {arguments: {column_name: "(application_id, piece_id, other_piece_id)"}}]
  - name: int_piece_pairs
    description: >
      One row per pair of pieces that are compared, the earlier first, with what their names and a person's rules say.
    data_tests: [unique: {arguments: {column_name: "(application_id, piece_id, other_piece_id)"}}]
  - name: int_piece_rows
    description: One row per piece and version that it lists.
    data_tests: [unique: {arguments: {column_name: "(application_id, piece_id, fingerprint, coalesce(snapshot_claim_id, 0))"}}]
  - name: int_pieces
    description: >
      One row per piece: what its claims say of the account, and what its rows show.
    data_tests: [unique: {arguments: {column_name: "(application_id, piece_id)"}}]

unit_tests:
  - name: a_row_is_lone_if_no_other_of_its_size_is_near
    model: int_piece_rows
    given:
      - input: ref('bankdedup', 'int_claim_rows')
        format: csv
        rows: |
          application_id,label,status,posted_date,amount
          a,feed,posted,2026-03-02,-20
          a,feed,posted,2026-03-05,20
          a,feed,posted,2026-03-20,-20
      - {input: "ref('bankdedup', 'int_claims_dated')", rows: []}
    expect:
      format: csv
      rows: |
        posted_date,is_lone
        2026-03-02,false
        2026-03-05,false
        2026-03-20,true

  - name: an_iban_holds_its_number_and_one_login_lists_two_accounts
    model: int_piece_pairs
    given:
      - input: ref('bankdedup', 'int_pieces')
        format: csv
        rows: |
          application_id,piece_id,label,position,is_moved,claimed_days,is_full_number,account_digits,neighbour_ids
          a,iban,iban,1,false,{},true,DE84999500000002128323,{savings}
          a,domestic,domestic,2,false,{},true,999500002128323,{}
          a,savings,savings,3,false,{},false,9001,{iban}
      - {input: "ref('bankdedup', 'stg_people__account_rules')", rows: []}
    expect:
      format: csv
      rows: |
        piece_id,other_piece_id,has_same_digits,is_side_by_side
        iban,domestic,true,false
        iban,savings,false,true
        domestic,savings,false,false

  - name: a_row_is_missing_only_well_inside_the_others_days
    model: int_piece_overlaps
    given:
      - input: ref('bankdedup', 'int_piece_pairs')
        format: csv
        rows: |
          application_id,piece_id,other_piece_id,is_overlapping,is_side_by_side,is_other_currency,has_same_layout,has_same_digits
          a,feed,statement,true,false,false,false,true
      - input: ref('bankdedup', 'int_pieces')
        format: csv
        rows: |
          application_id,piece_id,claimed_days,complete_days
          a,feed,"{[2026-03-01,2026-05-01)}","{[2026-03-01,2026-05-01)}"
          a,statement,"{[2026-03-01,2026-04-01)}","{[2026-03-01,2026-04-01)}"
      - input: ref('bankdedup', 'int_piece_rows')
        format: csv
        rows: |
          application_id,piece_id,is_posted,is_lone,posted_date,amount
          a,feed,true,true,2026-03-10,-12
          a,statement,true,true,2026-03-12,-12
          a,feed,true,true,2026-03-14,-30
          a,statement,true,true,2026-03-14,30
          a,feed,true,true,2026-03-16,-7
          a,feed,true,true,2026-03-30,-8
    expect:
      format: csv
      rows: |
        piece_id,shared_count,mirrored_count,missing_count
        feed,1,1,1
        statement,1,1,0

  - name: mirrored_rows_with_balances_of_their_own_are_no_inversion
    model: int_piece_evidence
    given:
      - input: ref('bankdedup', 'int_piece_pairs')
        format: csv
        rows: |
          application_id,piece_id,other_piece_id,is_unnamed,has_same_digits,is_other_type
          a,checking,savings,true,false,false
          a,checking,inverted,true,false,false
      - input: ref('bankdedup', 'int_pieces')
        format: csv
        rows: |
          application_id,piece_id,is_proven,opening_balance,closing_balance
          a,checking,true,500,900
          a,savings,true,100,700
          a,inverted,false,,
      - input: ref('bankdedup', 'int_piece_overlaps')
        format: csv
        rows: |
          application_id,piece_id,other_piece_id,shared_count,mirrored_count,missing_count,same_balance_count
          a,checking,savings,0,6,0,0
          a,checking,inverted,0,6,0,0
    expect:
      format: csv
      rows: |
        other_piece_id,is_inverted
        savings,false
        inverted,true

  - name: rows_and_balances_outweigh_last_digits_either_way
    model: int_piece_links
    given:
      - input: ref('bankdedup', 'int_piece_evidence')
        format: csv
        rows: |
          application_id,piece_id,label,other_label,has_same_digits,is_side_by_side,carries_balance_on,closing_balance,common_count,common_amounts,fewer_missing_count,more_missing_count,fewer_compared_count,is_other_type,is_unnamed,has_suspect,has_own_balances,disproved_count
          a,relink,1,x,true,false,false,,0,,0,0,0,false,false,false,false,0
          a,replaced_card,2,x,false,false,false,,6,"{1,2,3,4,5,6}",0,0,6,false,false,false,false,0
          a,same_ending,3,x,true,false,false,,0,,30,40,30,false,false,false,false,0
          a,side_by_side,4,x,true,true,false,,6,"{1,2,3,4,5,6}",0,0,6,false,false,false,false,0
          a,renumbered,5,x,false,false,true,812.47,0,,0,0,0,false,false,false,false,0
          a,edge_row,7,x,true,false,false,,2,"{1,2}",0,0,0,false,false,false,false,0
          a,own_chain,8,x,true,false,false,,0,,1,40,1,false,false,false,true,40
          a,same_fee,6,x,false,false,false,,6,"{12,12,12,12,12,12}",0,0,6,false,false,false,false,0
    expect:
      format: csv
      rows: |
        piece_id,reason,is_link
        relink,last_digits,true
        replaced_card,rows,true
        same_ending,other_rows,false
        side_by_side,distinct,false
        renumbered,balance,true
        edge_row,few_rows,true
        own_chain,two_chains,false
        same_fee,other_name,false

  - name: a_label_splits_where_its_pieces_contradict_each_other
    model: int_piece_accounts
    given:
      - input: ref('bankdedup', 'int_pieces')
        format: csv
        rows: |
          application_id,piece_id,label,position,source,is_moved
          a,masked~march,masked,1,statement,false
          a,masked~other,masked,2,statement,false
          a,masked~april,masked,3,statement,false
      - input: ref('bankdedup', 'int_piece_links')
        format: csv
        rows: |
          application_id,position,other_position,reason,strength,is_link
          a,1,2,other_rows,3,false
          a,1,3,label,2,true
          a,2,3,balance,4,true
    expect:
      format: csv
      rows: |
        piece_id,stream_id,is_label_split
        masked~march,masked,true
        masked~other,masked~other,true
        masked~april,masked~other,true

  - name: two_cards_that_mirror_each_other_are_one_inverted
    model: int_piece_evidence
    given:
      - input: ref('bankdedup', 'int_piece_pairs')
        format: csv
        rows: |
          application_id,piece_id,other_piece_id,is_unnamed,has_same_digits,is_other_type
          a,card,new_card,false,false,false
          a,checking,second,false,false,false
      - input: ref('bankdedup', 'int_pieces')
        format: csv
        rows: |
          application_id,piece_id,is_proven,account_type
          a,card,false,credit_card
          a,new_card,false,credit_card
          a,checking,false,checking
          a,second,false,checking
      - input: ref('bankdedup', 'int_piece_overlaps')
        format: csv
        rows: |
          application_id,piece_id,other_piece_id,shared_count,mirrored_count,missing_count
          a,card,new_card,0,30,12
          a,checking,second,0,30,12
    expect:
      format: csv
      rows: |
        piece_id,is_inverted
        card,true
        checking,false

  - name: a_row_dated_before_its_statement_is_not_missing_from_the_last
    model: int_piece_overlaps
    given:
      - input: ref('bankdedup', 'int_piece_pairs')
        format: csv
        rows: |
          application_id,piece_id,other_piece_id,is_overlapping,is_side_by_side,is_other_currency,has_same_layout,has_same_digits
          a,march,april,true,false,false,true,true
      - input: ref('bankdedup', 'int_pieces')
        format: csv
        rows: |
          application_id,piece_id,claimed_days,complete_days
          a,march,"{[2026-03-01,2026-04-01)}","{[2026-03-01,2026-04-01)}"
          a,april,"{[2026-04-01,2026-05-01)}","{[2026-04-01,2026-05-01)}"
      - input: ref('bankdedup', 'int_piece_rows')
        format: csv
        rows: |
          application_id,piece_id,is_posted,is_lone,posted_date,listed_date,amount
          a,april,true,true,2026-03-30,2026-04-01,-12
    expect:
      format: csv
      rows: |
        piece_id,missing_count
        april,0
