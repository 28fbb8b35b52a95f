{{ config(materialized='per_application') }}

-- One row per row: the live view as it stood at each application's last refresh.
select * from {{ ref('bankdedup', 'transactions') }}
