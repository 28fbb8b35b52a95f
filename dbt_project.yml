name: bankdedup
version: 0.1.0
profile: bankdedup
require-dbt-version: ">=1.11.0"

test-paths: [tests/sql]

flags:
  send_anonymous_usage_stats: false
  skip_nodes_if_on_run_start_fails: true

on-run-start: "{{ bankdedup.migrate_schema() }}"
on-run-end: "{{ bankdedup.drop_retired() }}"

models:
  bankdedup:
    +materialized: stable_view
    +schema: internal
    marts:
      +schema: null
      +access: public
      +persist_docs: {relation: true, columns: true}

seeds:
  bankdedup:
    +schema: internal
    +full_refresh: false  # A full refresh would drop every view that reads a seed.
    +pre-hook: "{{ bankdedup.check_seed_file() }}"
    +post-hook: ["{{ bankdedup.check_seed_table() }}", "{{ bankdedup.distribute([this]) }}"]
