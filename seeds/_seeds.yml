seeds:
  - name: source_priority
    description: Which source's row stands for a transaction. It never changes how many transactions there are.
    config:
      column_types: {source: text, account_type: text, priority: integer}
    columns:
      - name: source
        description: The source's name. One that is missing here ranks last.
        data_tests: [not_null]
      - name: account_type
        description: Limits the row to checking, savings, credit_card or loan. Empty for every other type.
      - name: priority
        description: The lowest number wins.
        data_tests: [not_null]

  - name: repeat_risk
    description: How to settle equal rows that may be one payment or two. The first rule that fits decides.
    config:
      column_types:
        rule_order: integer
        source: text
        direction: text
        min_amount: numeric
        currency: text
        description_pattern: text
        verdict: text
    columns:
      - name: rule_order
        data_tests: [unique, not_null]
      - name: source
        description: Limits the rule to one source.
      - name: direction
        description: Limits the rule to money `in` or `out`.
      - name: min_amount
        description: >
          The smallest amount that the rule applies to. Without a `currency` it is in units of about a dollar, which
          `currency_scales` turns into each currency's own.
      - name: currency
        description: Limits the rule to one currency, in which `min_amount` then is.
      - name: description_pattern
        description: A regular expression that the description must contain, in any letter case.
      - name: verdict
        description: >
          `keep` or `collapse` settles a doubtful pair and sends it to review. `always_collapse` also merges
          equal rows that are not in doubt, with no review.
        data_tests:
          - not_null
