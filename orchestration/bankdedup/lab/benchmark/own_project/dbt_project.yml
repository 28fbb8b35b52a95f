# A lender's project over one table of its own, for the benchmark to build.
name: lender
profile: bankdedup
flags: {send_anonymous_usage_stats: false}
vars:
  bankdedup_staging_models: [stg_lake__transactions]
