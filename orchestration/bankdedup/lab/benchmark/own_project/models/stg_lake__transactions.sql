{{ config(materialized='stable_view') }}

with lake_rows as (
    {{ bankdedup.own_rows(target.schema ~ '_lake.transactions', 'lake', {
        'application_id': 'application_id', 'stream_id': 'stream_id', 'external_id': 'id',
        'booking_date': 'posted_date', 'amount': 'amount', 'description': 'description', 'currency': 'currency',
        'status': "'posted'",
    }) }}
)

select
    {{ bankdedup.carried_columns() }},
    amount,
    balance,
    status,
    cast(null as bigint) as id_sequence
from lake_rows
