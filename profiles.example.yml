# Copy this file to profiles.yml. It reads the usual libpq variables, so it needs no edit if they are set.
bankdedup:
  target: default
  outputs:
    default:
      type: postgres
      host: "{{ env_var('PGHOST', 'localhost') }}"
      port: "{{ env_var('PGPORT', '5432') | as_number }}"
      user: "{{ env_var('PGUSER', 'postgres') }}"
      password: "{{ env_var('PGPASSWORD', '') }}"
      dbname: "{{ env_var('PGDATABASE', 'bankdedup') }}"
      schema: "{{ env_var('BANKDEDUP_SCHEMA', 'bankdedup') }}"
      threads: 2
