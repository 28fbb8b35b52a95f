seeds:
  - name: cashflow_patterns
    description: The words by which the cash-flow views know a fee, a reversal or a transfer.
    config:
      column_types: {kind: text, keyword: text, pattern: text}
    columns:
      - name: kind
        description: What a description that fits is a sign of.
        data_tests:
          - not_null
          - accepted_values:
              arguments: {values: [nsf_fee, overdraft_fee, reversal, transfer]}
      - name: keyword
        description: Plain text that every fitting description contains. It spares other rows the pattern's cost.
      - name: pattern
        description: A regular expression that the description must contain, in any letter case.
        data_tests: [not_null]
