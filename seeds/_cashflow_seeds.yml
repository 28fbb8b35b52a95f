seeds:
  - name: cashflow_patterns
    description: The words by which the cash-flow views know a fee, a reversal or a transfer.
    config: &pattern_config
      column_types: {kind: text, keyword: text, pattern: text}
    columns: &pattern_columns
      - name: kind
        description: What a description that fits is a sign of. Either seed may hold any kind.
        data_tests: [not_null]
      - name: keyword
        description: Plain text that every fitting description contains. It spares other rows the pattern's cost.
      - name: pattern
        description: A regular expression that the description must contain, in any letter case.
        data_tests: [not_null]

  - name: category_patterns
    description: The words that help to tell who the other party is, and so revenue from loans, refunds and the rest.
    config: *pattern_config
    columns: *pattern_columns
