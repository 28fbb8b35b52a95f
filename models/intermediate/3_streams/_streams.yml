models:
  - name: int_claims
    description: One row per claim, in its stream, with what its own balances and its neighbours' prove.
    data_tests: [unique: {arguments: {column_name: "(application_id, claim_id)"}}]
  - name: int_stream_dating
    description: One row per way of dating rows that shares enough of them with another of its account to be known.
    data_tests: [unique: {arguments: {column_name: "(application_id, account_id, dating_key)"}}]
  - name: int_stream_outages
    description: One row per stream with runs of claimed days that have no rows, too long for how busy it otherwise is.
    data_tests: [unique: {arguments: {column_name: "(application_id, stream_id)"}}]
  - name: int_stream_signs
    description: One row per stream, with the sign to apply to its amounts.
    data_tests: [unique: {arguments: {column_name: "(application_id, stream_id)"}}]
  - name: int_streams
    description: >
      One row per stream, with all that matching needs: its account, its sign, how it dates rows and what it covers.
    data_tests: [unique: {arguments: {column_name: "(application_id, stream_id)"}}]
  - name: int_streams_described
    description: >
      One row per stream: what its pieces say of the account, and the days that they claim.
    data_tests: [unique: {arguments: {column_name: "(application_id, stream_id)"}}]
  - name: int_stream_leads
    description: One row per way of dating rows and other way of its account that shares enough rows with it.
    data_tests: [unique: {arguments: {column_name: "(application_id, account_id, dating_key, other_dating_key)"}}]

unit_tests:
  - name: the_statement_before_supplies_a_missing_opening_balance
    model: int_claims
    given:
      - {input: "ref('bankdedup', 'int_piece_links')", rows: []}
      - input: ref('bankdedup', 'int_claims_dated')
        format: csv
        rows: |
          application_id,claim_id,label,first_date,last_date
          a,1,bank,2026-03-01,2026-03-31
          a,2,bank,2026-04-01,2026-04-30
          a,3,bank,2026-05-01,2026-05-31
      - input: ref('bankdedup', 'int_claims_balanced')
        format: csv
        rows: |
          application_id,claim_id,closing_balance,row_total,balance_status
          a,1,90,-10,proven
          a,2,80,-10,unverified
          a,3,75,-10,unverified
      - {input: "ref('bankdedup', 'int_piece_accounts')", rows: []}
    expect:
      format: csv
      rows: |
        claim_id,balance_status
        1,proven
        2,proven
        3,unverified

  - name: only_a_busy_stream_can_fall_silent
    model: int_stream_outages
    given:
      - input: ref('bankdedup', 'int_streams_described')
        format: csv
        rows: |
          application_id,stream_id,source,is_excluded,proven_days,complete_days,active_days
          a,busy,plaid,false,{},"{[2026-03-01,2026-03-29)}","{[2026-03-01,2026-03-05),[2026-03-18,2026-03-29)}"
          a,quiet,plaid,false,{},"{[2026-01-01,2026-03-01)}","{[2026-01-01,2026-01-02),[2026-02-01,2026-02-02)}"
    expect:
      format: csv
      rows: |
        stream_id,outage_days
        busy,"{[2026-03-05,2026-03-18)}"

  - name: one_stray_gap_does_not_hide_a_fixed_lead
    model: int_stream_leads
    given:
      - input: ref('bankdedup', 'int_piece_accounts')
        format: csv
        rows: |
          application_id,piece_id,stream_id
          a,bank,bank
          a,zoned,zoned
          a,card,card
      - input: ref('bankdedup', 'int_streams_described')
        format: csv
        rows: |
          application_id,stream_id,dating_key,account_id
          a,bank,bank,00000000-0000-0000-0000-000000000001
          a,zoned,zoned,00000000-0000-0000-0000-000000000001
          a,card,card,00000000-0000-0000-0000-000000000001
      - input: ref('bankdedup', 'int_piece_overlaps')
        format: csv
        rows: |
          application_id,piece_id,other_piece_id,lead_days
          a,zoned,bank,"{1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,-5}"
          a,card,bank,"{0,1,2,0,1,2,0,1,2,0,1,2,0,1,2,0,1,2,0,1,2,0,1,2,0,1,2,0,1,2}"
    expect:
      format: csv
      rows: |
        dating_key,fixed_lead_days,is_often_earlier
        zoned,1,true
        card,,true

  - name: fixed_leads_add_up_along_a_chain_and_a_varying_one_is_apart
    model: int_stream_dating
    given:
      - input: ref('bankdedup', 'int_stream_leads')
        format: csv
        rows: |
          application_id,account_id,dating_key,other_dating_key,fixed_lead_days,is_often_earlier
          a,00000000-0000-0000-0000-000000000001,old,bank,0,false
          a,00000000-0000-0000-0000-000000000001,bank,old,0,false
          a,00000000-0000-0000-0000-000000000001,bank,zoned,1,true
          a,00000000-0000-0000-0000-000000000001,zoned,bank,-1,false
          a,00000000-0000-0000-0000-000000000001,card,bank,,true
          a,00000000-0000-0000-0000-000000000001,bank,card,,false
    expect:
      format: csv
      rows: |
        dating_key,early_days,date_group
        old,1,posting
        bank,1,posting
        zoned,0,posting
        card,0,card

  - name: of_two_mirrored_streams_the_less_trusted_is_inverted
    model: int_stream_signs
    given:
      - {input: "ref('bankdedup', 'int_pieces')", rows: []}
      - input: ref('bankdedup', 'int_streams_described')
        format: csv
        rows: |
          application_id,stream_id,account_id,has_proven_statement,is_table,has_open_signs,proven_days
          a,statement,00000000-0000-0000-0000-000000000001,true,false,false,{}
          a,feed,00000000-0000-0000-0000-000000000001,false,false,false,{}
      - input: ref('bankdedup', 'int_piece_accounts')
        format: csv
        rows: |
          application_id,piece_id,stream_id,account_id
          a,statement,statement,00000000-0000-0000-0000-000000000001
          a,feed,feed,00000000-0000-0000-0000-000000000001
      - input: ref('bankdedup', 'int_piece_links')
        format: csv
        rows: |
          application_id,piece_id,other_piece_id,is_mirrored
          a,statement,feed,true
      - {input: "ref('bankdedup', 'stg_people__account_rules')", rows: []}
    expect:
      format: csv
      rows: |
        stream_id,amount_sign,sign_doubt
        statement,1,
        feed,-1,signs_inverted

  - name: signs_are_judged_through_an_inverted_stream
    model: int_stream_signs
    given:
      - {input: "ref('bankdedup', 'int_pieces')", rows: []}
      - input: ref('bankdedup', 'int_streams_described')
        format: csv
        rows: |
          application_id,stream_id,has_proven_statement,is_table,has_open_signs,has_sure_signs,account_type,proven_days
          a,statement,true,false,false,true,checking,{}
          a,feed,false,false,false,true,checking,{}
          a,mirror,false,true,false,false,checking,{}
          a,alike,false,false,false,true,checking,{}
      - input: ref('bankdedup', 'int_piece_accounts')
        format: csv
        rows: |
          application_id,piece_id,stream_id,account_id
          a,statement,statement,00000000-0000-0000-0000-000000000001
          a,feed,feed,00000000-0000-0000-0000-000000000001
          a,mirror,mirror,00000000-0000-0000-0000-000000000001
          a,alike,alike,00000000-0000-0000-0000-000000000001
      - input: ref('bankdedup', 'int_piece_links')
        format: csv
        rows: |
          application_id,piece_id,other_piece_id,is_mirrored,has_same_signs
          a,statement,feed,true,false
          a,feed,mirror,true,false
          a,feed,alike,false,true
      - {input: "ref('bankdedup', 'stg_people__account_rules')", rows: []}
    expect:
      format: csv
      rows: |
        stream_id,amount_sign,sign_doubt
        statement,1,
        feed,-1,signs_inverted
        mirror,1,
        alike,-1,signs_inverted

  - name: between_equals_the_login_that_is_right_elsewhere_is_right
    model: int_stream_signs
    given:
      - input: ref('bankdedup', 'int_streams_described')
        format: csv
        rows: |
          application_id,stream_id,account_id,has_open_signs
          a,savings,00000000-0000-0000-0000-000000000001,false
          a,mirror,00000000-0000-0000-0000-000000000001,false
      - input: ref('bankdedup', 'int_pieces')
        format: csv
        rows: |
          application_id,piece_id,neighbour_ids
          a,checking,{savings}
      - input: ref('bankdedup', 'int_piece_links')
        format: csv
        rows: |
          application_id,piece_id,other_piece_id,is_mirrored,has_same_signs
          a,savings,mirror,true,false
          a,checking,statement,false,true
      - input: ref('bankdedup', 'int_piece_accounts')
        format: csv
        rows: |
          application_id,piece_id,stream_id,account_id
          a,savings,savings,00000000-0000-0000-0000-000000000001
          a,mirror,mirror,00000000-0000-0000-0000-000000000001
      - {input: "ref('bankdedup', 'stg_people__account_rules')", rows: []}
    expect:
      format: csv
      rows: |
        stream_id,amount_sign,sign_doubt
        savings,1,
        mirror,-1,signs_inverted
