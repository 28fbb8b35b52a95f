models:
  - name: int_versions_unioned
    description: >
      One row per distinct version of a source's row. This is the shape that every staging model produces:
      the columns of the `carried_columns` macro, then the four below, in this order.
    columns:
      - name: amount
        description: Money in is positive. Null only in a removal.
      - name: balance
        description: The running balance after the row, with money held positive.
      - name: status
        description: "`posted`, `pending` or `removed`."
      - name: id_sequence
        description: The id as a number, where the source's ids count upwards and can repeat a history. Else null.
