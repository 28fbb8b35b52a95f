models:
  - name: int_descriptions
    description: One row per account and description, with the party that it names and the kinds of wording that it fits.
    data_tests:
      - unique: {arguments: {column_name: "(application_id, account_id, description)"}}
  - name: int_payments_named
    description: One row per posted payment, with its counterparty, the kinds of wording that it fits, and any correction.
    data_tests: &by_payment
      - unique: {arguments: {column_name: "(application_id, payment_id)"}}
  - name: int_balance_anchors
    description: One row per balance that a delivery vouches for at the end of a day. Several may be of one day.
    columns:
      - name: day
        data_tests: [not_null]
  - name: int_account_calendar
    description: One row per account and known day, with its coverage and its closing balance.
    data_tests:
      - unique: {arguments: {column_name: "(application_id, account_id, day)"}}
  - name: int_payments_two_way
    description: One row per payment of a size that goes both in and out.
    data_tests: *by_payment
  - name: int_payments_paired
    description: One row per payment that is half of a transfer, a return or a refund.
    data_tests: *by_payment
  - name: int_payments_out
    description: One row per payment out that may be part of a series.
    data_tests: *by_payment
  - name: int_fixed_amounts
    description: One row per amount that an account pays again and again, and wording of the payee.
    data_tests:
      - unique: {arguments: {column_name: "(application_id, account_id, currency, amount, party, words)"}}
  - name: int_payments_in_runs
    description: One row per payment of a run to one party at a steady interval.
    data_tests: *by_payment
  - name: int_payment_series
    description: One row per series of payments to one party, with the deposit that it repays.
    data_tests:
      - unique: {arguments: {column_name: "(application_id, series_id)"}}
  - name: int_payments_categorised
    description: One row per posted payment, with its category and the rule that gave it.
    data_tests: *by_payment
  - name: int_review_missing_accounts
    description: One row per account that starts late or ends early, while other accounts are covered.
    data_tests:
      - unique: {arguments: {column_name: "(application_id, subject)"}}

# Fixtures are SQL because dbt cannot write an array or a multirange from a row.
unit_tests:
  - name: a_name_is_the_first_words_that_are_not_the_banks
    model: int_descriptions
    given:
      - input: ref('bankdedup', 'int_rows_matched')
        format: sql
        rows: |
          select 'acme' as application_id, 1 as account_id, 'posted' as status, unnest(array[
              'WIRE IN Oak River Group West REF 7X2K', 'ZENDARA LOAN 0042', 'TRANSFER 7350', 'TRANSFER 4417', 'DEPOSIT 1234'
          ]) as description
      - input: ref('bankdedup', 'int_streams')
        format: sql
        rows: select 'acme' as application_id, * from (values (1, '4417'), (2, '7350')) as fixture (account_id, account_digits)
      - input: ref('bankdedup', 'stg_policy__cashflow_patterns')
        format: sql
        rows: |
          select array['%'] as keywords, * from (values
              ('filler', 'wire|in|ref|transfer|deposit|loan'), ('loan', 'loan'), ('transfer', 'transfer')
          ) as fixture (kind, pattern)
    expect:
      format: csv
      rows: |
        description,counterparty,has_name,kinds,names_own_account
        WIRE IN Oak River Group West REF 7X2K,OAK RIVER GROUP,true,,false
        ZENDARA LOAN 0042,ZENDARA,true,loan,false
        TRANSFER 7350,ACCOUNT 7350,false,transfer,true
        TRANSFER 4417,ACCOUNT 4417,false,transfer,false
        DEPOSIT 1234,DEPOSIT,false,,false

  - name: a_payment_has_the_words_and_the_correction_of_any_copy
    model: int_payments_named
    given:
      - input: ref('bankdedup', 'int_rows_matched')
        format: sql
        rows: |
          select 'acme' as application_id, 1 as account_id, 'USD' as currency, date '2026-05-04' as posted_date,
              'posted' as status, null as review_reason, md5(description)::uuid as transaction_id, *
          from (values (1, true, -200, 'ZENDARA'), (1, false, -200, 'OAK ZENDARA'), (2, true, 200, 'OAK ZENDARA'))
              as fixture (payment_id, is_first_choice, amount, description)
      - input: ref('bankdedup', 'int_descriptions')
        format: sql
        rows: |
          select 'acme' as application_id, 1 as account_id, description as counterparty, description as words,
              true as has_name, null as quoted_digits, false as names_own_account, *
          from (values ('ZENDARA', null), ('OAK ZENDARA', 'loan')) as fixture (description, kinds)
      - input: ref('bankdedup', 'currency_scales')
        rows: []
      - input: ref('bankdedup', 'stg_people__category_corrections')
        rows:
          - {application_id: acme, counterparty: OAK ZENDARA, is_inflow: false, category: debt_payment}
    expect:
      format: csv
      rows: |
        amount,counterparty,words,kinds,corrected_category
        -200,ZENDARA,"{OAK,ZENDARA}",{loan},debt_payment
        200,OAK ZENDARA,"{OAK,ZENDARA}",{loan},

  - name: an_excluded_row_leaves_the_balances_that_held_it
    model: int_balance_anchors
    given:
      - input: ref('bankdedup', 'int_claims')
        format: sql
        rows: |
          select 'acme' as application_id, 's' as stream_id, 'proven' as balance_status, false as is_interim,
              false as has_failed, now() as as_of, null::date as pull_date, null::date as current_balance_date,
              null::numeric as current_balance, date '2026-05-01' + claim_id as first_date,
              date '2026-05-01' + claim_id as last_date, *
          from (values (1, 10, 510), (2, 510, 510), (3, 10, 10)) as fixture (claim_id, opening_balance, closing_balance)
      - input: ref('bankdedup', 'int_claim_rows')
        format: sql
        rows: |
          select 'acme' as application_id, 1 as claim_id,
              date '2026-05-02' as listed_date, 500 as amount, 510 as balance, 'posted' as status
      - input: ref('bankdedup', 'int_rows_matched')
        format: sql
        rows: |
          select 'acme' as application_id, 's' as stream_id, 1 as delivery_id, 1 as payment_id, 1 as transaction_id,
              true as is_first_choice, date '2026-05-02' as listed_date, date '2026-05-02' as posted_date, 500 as amount,
              'removed' as status, 'excluded' as removal_reason, null as copy_reason
      - input: ref('bankdedup', 'int_streams')
        format: sql
        rows: |
          select 'acme' as application_id, 's' as stream_id, 1 as account_id, 'statement' as source, 1 as amount_sign,
              false as is_feed, false as is_excluded, '{}'::datemultirange as covered_days
    expect:
      format: csv
      rows: |
        day,anchor_kind,balance,is_stated
        2026-05-01,opening,10,true
        2026-05-02,proven,10,false
        2026-05-02,closing,10,false
        2026-05-02,opening,10,false
        2026-05-03,proven,10,false
        2026-05-03,closing,10,false
        2026-05-03,opening,10,true
        2026-05-04,proven,10,true
        2026-05-04,closing,10,true

  - name: a_balance_is_carried_both_ways_but_not_across_a_gap
    model: int_account_calendar
    given:
      - input: ref('bankdedup', 'int_streams')
        format: sql
        rows: |
          select 'acme' as application_id, 1 as account_id, 'USD' as currency, 'checking' as account_type,
              false as is_excluded, '' as account_name,
              '{[2026-05-01,2026-05-04],[2026-05-09,2026-05-09]}'::datemultirange as covered_days
      - input: ref('bankdedup', 'int_balance_anchors')
        format: sql
        rows: |
          select 'acme' as application_id, 1 as account_id, 's' as stream_id, now() as as_of, 'closing' as anchor_kind,
              1 as trust_rank, true as is_stated, *
          from (values (date '2026-05-02', 100), ('2026-05-04', 90)) as fixture (day, balance)
      - input: ref('bankdedup', 'int_payments_named')
        format: sql
        rows: |
          select 'acme' as application_id, 1 as account_id, 'USD' as currency, '{}'::text[] as kinds, true as has_name, *
          from (values (date '2026-05-02', 30), ('2026-05-03', -5)) as fixture (posted_date, amount)
      - input: ref('bankdedup', 'stg_policy__cashflow_patterns')
        format: sql
        rows: select 'loan' as kind, array['%'] as keywords, 'loan' as pattern
    expect:
      format: csv
      rows: |
        day,balance
        2026-05-01,70
        2026-05-02,100
        2026-05-03,95
        2026-05-04,90
        2026-05-09,

  - name: a_pair_needs_more_than_equal_amounts_and_is_one_to_one
    model: int_payments_paired
    given:
      - input: ref('bankdedup', 'int_payments_two_way')
        format: sql
        rows: |
          select 'acme' as application_id, 'USD' as currency, md5(counterparty)::uuid as payment_id, counterparty,
              counterparty as transaction_id, account_id, date '2026-05-01' + day as posted_date, amount, kinds::text[],
              '{}'::text[] as words, false as has_name, false as names_own_account, false as is_crowded,
              false as is_on_debt, false as is_on_loan, 1 as party_count, abs(amount) as size,
              abs(amount) as dollars, amount % 1 != 0 as has_cents, amount % 5 = 0 as is_round
          from (values
              ('sent', 1, 0, -500.00, '{transfer}'), ('came', 2, 1, 500, '{}'), ('came later', 2, 2, 500, '{}'),
              ('sent long ago', 1, 0, -300, '{transfer}'), ('late', 2, 6, 300, '{transfer}'),
              ('chance out', 1, 0, -200, '{}'), ('chance in', 2, 0, 200, '{}'),
              ('cheque', 1, 0, 812.45, '{}'), ('taken back', 1, 4, -812.45, '{}')
          ) as fixture (counterparty, account_id, day, amount, kinds)
    expect:
      format: sql
      rows: |
        select 'acme' as application_id, md5(one)::uuid as payment_id, md5(other)::uuid as paired_payment_id, pair_kind
        from (values
            ('sent', 'came', 'transfer'), ('came', 'sent', 'transfer'),
            ('cheque', 'taken back', 'returned_deposit'), ('taken back', 'cheque', 'returned_deposit')
        ) as fixture (one, other, pair_kind)

  - name: an_amount_is_fixed_by_the_word_that_most_of_its_payments_share
    model: int_fixed_amounts
    given:
      - input: ref('bankdedup', 'int_payments_out')
        format: sql
        rows: |
          select 'acme' as application_id, 1 as account_id, 'USD' as currency, date '2026-05-04' as posted_date, amount,
              counterparty, string_to_array(counterparty, ' ') as words
          from (values ('OAK', -400, 2), ('BIG OAK', -400, 1), ('LINEN', -400, 1), ('CAFE', -4, 2), ('CAFE', -5, 7))
              as fixture (counterparty, amount, times), generate_series(1, times)
    expect:
      format: csv
      rows: |
        party,fixed_key
        OAK,OAK -400
        BIG OAK,OAK -400
        CAFE,CAFE -5

  - name: a_run_is_steady_and_goes_on_after_a_change_of_rate
    model: int_payments_in_runs
    given:
      - input: ref('bankdedup', 'int_payments_out')
        format: sql
        rows: |
          select 'acme' as application_id, 1 as account_id, 'USD' as currency, day as payment_id, amount, counterparty,
              date '2026-05-01' + day as posted_date, array[counterparty] as words
          from (values
              ('OAK', -400, 0), ('OAK', -400, 7), ('OAK', -410, 14), ('OAK', -900, 21),
              ('POWER', -81, 1), ('POWER', -95, 31), ('CAFE', -4, 2), ('CAFE', -5, 3), ('CAFE', -6, 25)
          ) as fixture (counterparty, amount, day)
      - input: ref('bankdedup', 'int_fixed_amounts')
        format: sql
        rows: |
          select 'acme' as application_id, 1 as account_id, 'USD' as currency, -400 as amount, 'OAK' as party,
              array['OAK'] as words, 'OAK -400' as fixed_key, date '2026-05-08' as last_date
    expect:
      format: csv
      rows: |
        payment_id,is_fixed,frequency
        0,true,weekly
        7,true,weekly
        14,true,weekly
        1,false,monthly
        31,false,monthly

  - name: a_series_that_follows_its_payees_deposit_is_a_debt
    model: int_payment_series
    given:
      - input: ref('bankdedup', 'int_payments_named')
        format: sql
        rows: |
          select 'acme' as application_id, 1 as account_id, 'USD' as currency,
              case counterparty when 'OAK' then week else -week end as payment_id,
              row_number() over () as transaction_id, date '2026-03-02' + week * 7 as posted_date, amount, counterparty,
              array[counterparty] as words, '{}'::text[] as kinds, null as corrected_category, abs(amount) as dollars,
              false as has_cents
          from (values ('OAK', 9000.00, 0, 0), ('OAK', -400, 1, 17), ('LINEN', -350, 1, 6)) as fixture (counterparty, amount, first, last),
              generate_series(first, last) as week
      - input: ref('bankdedup', 'int_payments_paired')
        format: sql
        rows: select 'acme' as application_id, 99 as payment_id, 'transfer' as pair_kind
      - input: ref('bankdedup', 'int_payments_in_runs')
        format: sql
        rows: |
          select 'acme' as application_id, payment_id, sign(payment_id) as series_id, true as is_fixed,
              'weekly' as frequency, 7 as period_days, 52 as per_year
          from generate_series(-6, 17) as payment_id where payment_id != 0
      - input: ref('bankdedup', 'int_account_calendar')
        format: sql
        rows: &two_accounts |
          select 'acme' as application_id, account_id, day, false as is_debt, 'checking' as account_type
          from generate_series(1, 2) as account_id, unnest(array[date '2026-01-01', '2026-06-30']) as day
    expect:
      format: csv
      rows: |
        counterparty,amount,frequency,monthly_cost,debt_reason,funded_amount,is_active
        OAK,400,weekly,1733.33,follows_funding,9000.00,true
        LINEN,350,weekly,1516.67,,,false

  - name: a_dispute_or_a_return_beats_a_counterpartys_category
    model: int_payments_categorised
    given:
      - input: ref('bankdedup', 'int_payments_named')
        format: sql
        rows: |
          select 'acme' as application_id, 1 as account_id, 'USD' as currency, true as has_name, null as quoted_digits,
              false as names_own_account, false as is_row_corrected, null::uuid as decision_id, payment_id, counterparty,
              amount, abs(amount) as dollars, true as is_round, array[counterparty] as words,
              kinds::text[], is_disputed, corrected_category
          from (values
              (1, 'FORGED', 100, '{}', true, 'revenue'), (2, 'BOUNCED', 100, '{}', false, 'revenue'),
              (3, 'CORRECTED', 100, '{loan}', false, 'revenue'), (4, 'BORROWED', 100, '{loan}', false, null),
              (5, 'CHARGED BACK', -100, '{returned_deposit}', false, null)
          ) as fixture (payment_id, counterparty, amount, kinds, is_disputed, corrected_category)
      - input: ref('bankdedup', 'int_payments_paired')
        format: sql
        rows: select 'acme' as application_id, 2 as payment_id, 9 as paired_payment_id, 'returned_deposit' as pair_kind
      - input: ref('bankdedup', 'int_payment_series')
        format: sql
        rows: |
          select 'acme' as application_id, 1 as series_id, 0 as funding_payment_id,
              'OAK' as counterparty, '{OAK}'::text[] as words, 1 as amount, null as debt_reason
      - input: ref('bankdedup', 'int_payments_in_runs')
        format: sql
        rows: select 'acme' as application_id, 1 as series_id, 0 as payment_id
      - input: ref('bankdedup', 'int_account_calendar')
        format: sql
        rows: *two_accounts
    expect:
      format: csv
      rows: |
        counterparty,category,reason,is_in_revenue
        FORGED,disputed,statement_only_deposit,false
        BOUNCED,returned_deposit,paired,false
        CORRECTED,revenue,decision,true
        BORROWED,financing,wording,false
        CHARGED BACK,returned_deposit,wording,true

  - name: an_account_is_missing_if_it_lacks_a_whole_month
    model: int_review_missing_accounts
    given:
      - input: ref('bankdedup', 'int_streams')
        format: sql
        rows: |
          select 'acme' as application_id, id as stream_id, id as account_id, id as account_digits, 'USD' as currency,
              'checking' as account_type, 'statement' as source, false as is_excluded, 0 as gross_amount,
              multirange(days::daterange) as listed_days, '{}'::datemultirange as outage_days
          from (values
              ('1', '[2026-01-01,2026-06-30]'), ('2', '[2026-03-01,2026-05-31]'), ('3', '[2026-01-20,2026-06-10]'),
              ('4', '[2026-05-01,2026-06-30]')
          ) as fixture (id, days)
      - input: ref('bankdedup', 'int_claims')
        format: sql
        rows: |
          select 'acme' as application_id, '4' as stream_id, date '2026-05-01' as first_date,
              date '2026-06-30' as last_date, 0 as opening_balance, 75 as closing_balance
    expect:
      format: csv
      rows: |
        first_date,last_date
        2026-01-01,2026-02-28
        2026-06-01,2026-06-30
