models:
  - name: int_refresh
    description: One row per application, saying whether it is stale.
    data_tests: [unique: {arguments: {column_name: "application_id"}}]
  - name: int_rules_digest
    description: >
      One row: a digest of everything besides an application's own data that its stored results depend on.
    data_tests: [unique: {arguments: {column_name: "digest"}}]
