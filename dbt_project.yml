name: bankdedup
version: 0.2.0
profile: bankdedup
require-dbt-version: ">=1.11.0"

test-paths: [tests/sql]

flags:
  send_anonymous_usage_stats: false
  skip_nodes_if_on_run_start_fails: true
  printer_width: 101

on-run-start: "{{ bankdedup.migrate_schema() }}"
on-run-end: "{{ bankdedup.drop_retired() }} {{ bankdedup.mark_checked(results) }}"

models:
  bankdedup:
    +materialized: stable_view
    +schema: internal
    audit:
      +pre-hook: &after_the_refresh "{% do ref('bankdedup', 'int_refresh') %}"
    marts:
      +pre-hook: *after_the_refresh
      +schema: null
      +access: public
      +persist_docs: {relation: true, columns: true}

seeds:
  bankdedup:
    +schema: internal
    +full_refresh: false  # A full refresh would drop every view that reads a seed.
    +pre-hook: ["{{ bankdedup.make_room_for_seed() }}", "{{ bankdedup.check_seed_file() }}"]
    +post-hook:
      - "{{ bankdedup.check_seed_table() }}"
      - "{{ bankdedup.register_seed() }}"
      - "{{ bankdedup.distribute([this]) }}"

# Tests of the package's own rules and keys run here, and not in a project that uses it. Nothing in this file can name
# the root project, but dbt reads `flags` from that alone, so the odd width above tells.
unit_tests:
  bankdedup:
    +enabled: &in_this_project "{{ (target.profile_name == 'bankdedup' and flags.PRINTER_WIDTH == 101) | as_bool }}"
data_tests:
  bankdedup:
    +enabled: *in_this_project  # The checks in tests/sql enable themselves.
    intermediate:
      +tags: [keys]

# Thresholds. A project that uses the package overrides them under `vars: bankdedup:`.
vars:
  bankdedup:
    # Dates
    max_shift_days: 5  # How far apart two sources may date a row. A purchase before a long weekend posts this late.
    max_settle_days: 14  # How long a pending row may take to settle.
    max_posting_lag_days: 45  # How late a row may post, if more than its amount says that it is the same.
    min_rows_to_learn_dating: 25  # Rows that two streams must share before their way of dating is taken as a habit.
    min_fixed_gap_share: 0.98  # Of two streams' copies that must be equally far apart, for the gap to count as fixed.
    max_early_row_share: 0.01  # Of a stream's rows that may be dated before their copies, if it dates by posting.

    # Coverage
    min_outage_days: 6
    min_active_days_for_outage: 15
    max_outage_chance: 0.00002  # That so many days in a row are empty, at the stream's own rate.
    min_active_days_for_late_start: 4  # Banks often return less history than was asked for, so less evidence is enough.
    max_late_start_chance: 0.01
    max_active_day_share: 0.9  # No stream is taken to be busier than this.
    min_gap_days: 14  # A gap in an account's coverage that goes to review.

    # Accounts
    pieces_compared: 16  # Each piece is compared with this many neighbours, and with this many of the longest.
    min_shared_amounts: {same_digits: 2, unnamed: 3, other_digits: 6, other_number: 10}  # For rows alone to link.
    min_shared_row_share: 0.8  # Of the rows on common days, in the piece that has fewer.
    min_shared_row_share_of_more: 0.5  # The same, in the piece that has more.
    min_suggestive_row_share: 0.6  # The same, for two accounts to go to review as possibly one.
    min_contradicting_rows: 3  # Rows that each piece must have, and the other lack, to be of another account.
    min_disproved_rows: 8  # The same for one piece alone, if the other adds up.
    min_shared_payee_share: 0.5  # For exports of one layout, with no days in common, to be of one account.
    payees_compared: 20
    max_pace_ratio: 3  # How much busier one such export may be than the other.
    max_stragglers: 20  # The first rows of an export with no balances, which may be dated long before the rest.
    max_straggler_share: 0.15
    min_id_length: 8  # A shorter id may be a position, and says nothing about the account.

    # Lining up two sources' rows of one amount. A point is about a factor of e in likelihood.
    pairing_points:
      proven: 9  # Earned for a row that finds its counterpart, if the other source adds up around its day.
      covered: 5  # The same, if the other is only complete there.
      near_edge: 1.5  # The same, near the edge of the other's days.
      uncovered: 0.2  # The same, outside them.
      same_day: 0.05  # The least that a pair of one day, or of one purchase date, earns.
      same_payee: 0.3  # Earned by a pair whose texts start alike.
      pair: 1  # Lost by every pair, so that two rows outside each other's days stay apart.
      repeat: 0.1  # Lost by a second equal row of a day.
      day_apart: 0.02  # Lost for each day between the two, or once gaps are known, for each point of rarity.
      rarer_gap: 0.1  # Lost for each factor of e by which a gap is rare, although usual.
      unseen_gap: 4  # A row ignores a day whose gap is this many points rarer than its best.
    min_rows_to_learn_gaps: 10
    usual_gap_share: 0.1  # A gap that this share of known pairs have is usual.
    plans_kept: 24  # Ways of lining up that are followed at once.

    # Copies
    max_unusual_day_share: 0.02  # Of an amount's days that may have so many equal rows, for that to be unusual.
    min_rows_to_learn_habits: 50  # Rows that a stream must have before what it never does counts as evidence.
    max_tip_share: 0.34  # How much a pending amount may grow as it settles.
    holds_compared: 8  # A payee's rows of one day are compared in blocks of this size.
    max_rate_change: 0.03  # How far a foreign amount may move as it settles.
    max_slight_rate_change: 0.002  # The same, if only one of the two sources is known to lack the other's row.
    max_token_amount: 1  # The largest amount that stands in for a fare until it is known.
    max_folded_fee_share: 0.1  # The largest fee that a source may fold into its payment.
    min_amounts_in_repeated_history: 5  # Different amounts in a doubled run, where ids do not count upwards.
    max_near_id_gap: 10  # Rows that were stored together have ids this close.
    min_sure_confidence: 0.9  # Below this, a document reader's row may be misread although its payee differs.

    # Cash flow. Amounts in dollars are scaled for other currencies by the seed currency_scales.
    max_transfer_days: 5  # How long money may take from one account to another, or a payment to bounce.
    max_reversal_days: 31  # How late a row that reads as a return or a refund may come.
    max_unworded_return_days: 10  # How late a deposit may bounce, if no word says that it did.
    min_telling_dollars: 100  # From this size on, equal amounts that are not round are not taken for chance.
    min_series_payments: 5  # For a daily series, or one of varying amounts.
    min_daily_debt_dollars: 40  # A smaller fixed daily debit is a fare or a coffee.
    min_funding_dollars: 1000  # For a deposit to be financing although it does not read as a loan.
    min_funding_multiple: 6  # How many of a series' payments the deposit that it repays is worth.
    max_funding_lead_days: 14  # How long repayments may take to start, beyond their own interval.
    max_funder_deposits: 4  # A payer with more is a customer.
