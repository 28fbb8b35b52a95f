models:
  - name: rule_names
    description: One row per name that an account rule can use, with its first stream and the accounts that it is in.
