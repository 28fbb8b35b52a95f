models:
  - name: stg_policy__cashflow_patterns
    description: One row per kind of wording, with the keywords and patterns of both seeds.
    columns:
      - name: kind
        data_tests: [unique, not_null]
