models:
  - name: deliveries
    description: One row per file or response that was loaded.
    config:
      contract: {enforced: true}
    columns:
      - name: application_id
        data_type: text
        description: The borrower or household.
      - name: delivery_id
        data_type: uuid
        description: The file or response.
      - name: file_name
        data_type: text
        description: Its name, with long numbers masked.
      - name: source
        data_type: text
        description: "Where it came from: a row of the priority seed."
      - name: format
        data_type: text
        description: The format that it was read as.
      - name: as_of
        data_type: timestamptz
        description: When it was pulled.
      - name: period_start
        data_type: date
        description: The first day that it claims.
      - name: period_end
        data_type: date
        description: The last day that it claims.
      - name: stream_count
        data_type: bigint
        description: The streams that it speaks of.
      - name: row_count
        data_type: bigint
        description: The rows in it.
      - name: size_bytes
        data_type: bigint
        description: Its size.
      - name: sha256
        data_type: text
        description: The digest of its bytes.
      - name: loaded_at
        data_type: timestamptz
        description: When it was loaded.
      - name: note
        data_type: text
        description: What its reader noticed, such as a missing page.
      - name: pdf_producer
        data_type: text
        description: The programs that a PDF says made it.
      - name: pdf_created_at
        data_type: timestamptz
        description: When a PDF says that it was made.
      - name: pdf_modified_at
        data_type: timestamptz
        description: When a PDF says that it was last saved.
