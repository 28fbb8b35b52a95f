models:
  - name: streams
    description: "One row per stream: one source's link to one account."
    config:
      contract: {enforced: true}
    columns:
      - name: application_id
        data_type: text
        description: The borrower or household.
      - name: account_id
        data_type: uuid
        description: The real account, whatever each source calls it.
      - name: stream_id
        data_type: text
        description: One source's link to the account.
      - name: source
        data_type: text
        description: "Where it came from: a row of the priority seed."
      - name: institution
        data_type: text
        description: The bank's name.
      - name: account_name
        data_type: text
        description: The source's name for the account.
      - name: last_digits
        data_type: text
        description: The end of the account's number.
      - name: account_type
        data_type: text
        description: "`checking`, `savings`, `credit_card` or `loan`, if known."
      - name: currency
        data_type: text
        description: The ISO code, or XXX if nothing names one.
      - name: row_count
        data_type: bigint
        description: Its rows, of any status.
      - name: is_sign_flipped
        data_type: boolean
        description: Its amounts are inverted, by evidence or by a person.
      - name: is_excluded
        data_type: boolean
        description: A roster leaves it out, so its rows are `removed`.
      - name: first_date
        data_type: date
        description: The first day listed.
      - name: last_date
        data_type: date
        description: The last day listed.
      - name: covered_days
        data_type: datemultirange
        description: The days for which it can be taken as complete.
      - name: proven_days
        data_type: datemultirange
        description: The days that its own balances prove.
      - name: outage_days
        data_type: datemultirange
        description: Claimed days on which it fell silent.
      - name: last_as_of
        data_type: timestamptz
        description: When it was last pulled.
      - name: given_name
        data_type: text
        description: The name that a person gave its account.
