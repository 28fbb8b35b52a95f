sources:
  - name: bankdedup
    description: The tables that hold what was delivered and what people decided. `migrate_schema` creates them.
    schema: "{{ target.schema }}_raw"
    tables:
      - name: applications
        description: One row per application, with how fresh its derived tables are. Writers lock it.
      - name: built_relations
        description: One row per table or view that the package has made, with a digest of each rule's deployed SQL.
      - name: delivery_log
        description: One row per file or response.
      - name: delivery_files
        description: Each delivery's original bytes, in parts.
      - name: delivery_accounts
        description: One row per claim, which is what a delivery says about one account.
      - name: source_rows
        description: One row per distinct version of a source's row. Each format's table is a partition of it.
      - name: account_rules
        description: Streams that a person linked or separated, files that a person moved, and signs that a person set.
      - name: account_details
        description: The name and the type that a person gave a stream's account. The latest of each counts.
      - name: roster_feeds
        description: Feeds that have a roster, with the most new rows that one load may bring.
      - name: roster_accounts
        description: The accounts that a feed is expected to bring, or that are left out on purpose.
      - name: category_corrections
        description: The cash-flow categories that people gave to rows and counterparties, including those since undone.
      - name: decisions
        description: What people decided about rows and review items, including decisions since undone.
