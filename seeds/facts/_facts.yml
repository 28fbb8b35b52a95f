seeds:
  - name: source_formats
    description: What the models know about each format. One that is missing here has none of these traits.
    config:
      column_types:
        format: text
        is_feed: boolean
        is_document: boolean
        is_table: boolean
        owed_is_positive: boolean
        has_sure_signs: boolean
        signs_need_type: boolean
        ids_span_accounts: boolean
        lists_every_account: boolean
    columns:
      - name: format
        data_tests: [unique]
      - name: is_feed
        description: It comes live from an aggregator, so the borrower cannot have edited it.
      - name: is_document
        description: It was read off a printed statement, which can be forged and may print one number in two ways.
      - name: is_table
        description: A bank's own export, whose columns say which way figures count and whose one date may be the purchase's.
      - name: owed_is_positive
        description: It states the balance of a card or a loan as the amount owed.
      - name: has_sure_signs
        description: Its signs follow a specification that banks keep to.
      - name: signs_need_type
        description: Its signs depend on a type of account that its responses do not give.
      - name: ids_span_accounts
        description: Its ids are unique across accounts, and a removal need not name the account.
      - name: lists_every_account
        description: One delivery holds all of a login's accounts.

  - name: currency_scales
    description: >
      The currencies whose unit is worth much less than a dollar, to the nearest factor of three. It only says which
      amounts are large. Nothing is converted with it.
    config:
      column_types: {units_per_dollar: integer, currencies: text}
    columns:
      - name: units_per_dollar
        data_tests: [unique]
