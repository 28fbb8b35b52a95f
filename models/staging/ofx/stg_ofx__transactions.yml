sources:
  - name: ofx
    schema: "{{ target.schema }}_raw"
    tables:
      - name: ofx_rows
        description: A transaction of an OFX or QFX file.
        config: {meta: {format: ofx}}

models:
  - name: stg_ofx__transactions
    description: One row per version, in the shape of `int_versions_unioned`.
