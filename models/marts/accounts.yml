models:
  - name: accounts
    description: One row per account, with each source's name for it.
    config:
      contract: {enforced: true}
    columns:
      - name: application_id
        data_type: text
        description: The borrower or household.
      - name: account_id
        data_type: uuid
        description: The real account, whatever each source calls it.
      - name: institution
        data_type: text
        description: The bank's name.
      - name: account_name
        data_type: text
        description: A person's name for the account, or else the source's.
      - name: last_digits
        data_type: text
        description: The end of the account's number.
      - name: account_type
        data_type: text
        description: "`checking`, `savings`, `credit_card` or `loan`, if known."
      - name: currency
        data_type: text
        description: The ISO code, or XXX if nothing names one.
      - name: sources
        data_type: text[]
        description: The sources that report it.
      - name: source_names
        data_type: text[]
        description: Each stream's source, name, last digits and id.
      - name: first_date
        data_type: date
        description: The first day listed.
      - name: last_date
        data_type: date
        description: The last day listed.
      - name: account_label
        data_type: text
        description: The account in words, such as `Savings ****1638`. A number tells alike ones apart.
