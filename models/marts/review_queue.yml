models:
  - name: review_queue
    description: One row per thing that a person should decide, with the money at stake.
    config:
      contract: {enforced: true}
    columns:
      - name: application_id
        data_type: text
        description: The borrower or household.
      - name: item_id
        data_type: uuid
        description: The item, for `bankdedup review`.
      - name: kind
        data_type: text
        description: What is in doubt.
      - name: account_id
        data_type: uuid
        description: The real account, whatever each source calls it.
      - name: amount_at_stake
        data_type: pg_catalog.numeric
        description: The money that the answer could change. An estimate for outages and gaps.
      - name: currency
        data_type: text
        description: The ISO code, or XXX if nothing names one.
      - name: first_date
        data_type: date
        description: The first day concerned.
      - name: last_date
        data_type: date
        description: The last day concerned.
      - name: detail
        data_type: text
        description: The doubt, in a sentence.
      - name: transaction_ids
        data_type: uuid[]
        description: The rows concerned, if any.
      - name: stream_id
        data_type: text
        description: One source's link to the account.
      - name: delivery_id
        data_type: uuid
        description: The file or response.
