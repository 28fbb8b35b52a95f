models:
  - name: int_proven_balances
    description: One row per day of a claim that adds up, with that day's closing balance by the claim's own rows.
  - name: int_balance_anchors
    description: One row per balance that a delivery vouches for at the end of a day.
  - name: int_account_calendar
    description: One row per account and known day, with its coverage and the day that its balance is carried from.
  - name: int_cashflow_entries
    description: One row per ledger row that could be paired, and one per account and day for all the rest.
  - name: int_cashflow_paired
    description: One row per entry, with the money in that is a transfer or a reversal.
  - name: int_cashflow_days
    description: One row per account, currency and day, with what moved and the balance at its end.

unit_tests:
  - name: one_payment_out_accounts_for_one_transfer_in
    model: int_cashflow_paired
    given:
      - input: ref('bankdedup', 'int_cashflow_entries')
        format: csv
        rows: |
          entry_id,account_id,size,day_number,is_inflow,inflow,reads_as_transfer
          00000000000000000000000000000001,000000000000000000000000000000aa,500,10,false,,true
          00000000000000000000000000000002,000000000000000000000000000000bb,500,11,true,500,false
          00000000000000000000000000000003,000000000000000000000000000000bb,500,12,true,500,false
    expect:
      rows:
        - {entry_id: 00000000-0000-0000-0000-000000000001, transfers_in: null}
        - {entry_id: 00000000-0000-0000-0000-000000000002, transfers_in: 500}
        - {entry_id: 00000000-0000-0000-0000-000000000003, transfers_in: null}

  - name: a_transfer_needs_its_words_another_account_and_a_near_date
    model: int_cashflow_paired
    given:
      - input: ref('bankdedup', 'int_cashflow_entries')
        format: csv
        rows: |
          account_id,size,day_number,is_inflow,inflow,reads_as_transfer,entry_id
          000000000000000000000000000000aa,100,10,false,,false,00000000000000000000000000000001
          000000000000000000000000000000bb,100,10,true,100,false,00000000000000000000000000000002
          000000000000000000000000000000aa,200,10,false,,true,00000000000000000000000000000003
          000000000000000000000000000000aa,200,10,true,200,true,00000000000000000000000000000004
          000000000000000000000000000000aa,300,10,false,,true,00000000000000000000000000000005
          000000000000000000000000000000bb,300,16,true,300,true,00000000000000000000000000000006
    expect:
      format: csv
      rows: |
        inflow,transfers_in
        ,
        100,
        ,
        200,
        ,
        300,

  - name: a_reversal_needs_an_earlier_payment_from_its_own_account
    model: int_cashflow_paired
    given:
      - input: ref('bankdedup', 'int_cashflow_entries')
        format: csv
        rows: |
          account_id,size,day_number,is_inflow,inflow,reads_as_reversal,entry_id
          000000000000000000000000000000aa,100,10,false,,false,00000000000000000000000000000001
          000000000000000000000000000000aa,100,30,true,100,true,00000000000000000000000000000002
          000000000000000000000000000000aa,200,10,false,,false,00000000000000000000000000000003
          000000000000000000000000000000bb,200,11,true,200,true,00000000000000000000000000000004
          000000000000000000000000000000aa,300,30,false,,false,00000000000000000000000000000005
          000000000000000000000000000000aa,300,10,true,300,true,00000000000000000000000000000006
    expect:
      format: csv
      rows: |
        inflow,reversals_in
        ,
        100,100
        ,
        200,
        ,
        300,

  - name: a_balance_is_carried_both_ways_and_starts_again_at_each_anchor
    model: int_cashflow_days
    given:
      - input: ref('bankdedup', 'int_cashflow_paired')
        format: csv
        rows: |
          application_id,account_id,currency,day,inflow,outflow
          acme,000000000000000000000000000000aa,USD,2026-05-02,30,
          acme,000000000000000000000000000000aa,USD,2026-05-03,,5
      - input: ref('bankdedup', 'int_account_calendar')
        format: csv
        rows: |
          application_id,account_id,currency,day,anchor_day,anchor_balance
          acme,000000000000000000000000000000aa,USD,2026-05-01,2026-05-02,
          acme,000000000000000000000000000000aa,USD,2026-05-02,2026-05-02,100
          acme,000000000000000000000000000000aa,USD,2026-05-03,2026-05-02,
          acme,000000000000000000000000000000aa,USD,2026-05-04,2026-05-04,90
          acme,000000000000000000000000000000aa,USD,2026-05-09,,
    expect:
      rows:
        - {day: 2026-05-01, balance: 70}
        - {day: 2026-05-02, balance: 100}
        - {day: 2026-05-03, balance: 95}
        - {day: 2026-05-04, balance: 90}
        - {day: 2026-05-09, balance: null}
