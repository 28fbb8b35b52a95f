-- One row per posted row, with its source's priority.
select
    transactions.*,
    priorities.priority
from {{ ref('bankdedup', 'transactions') }} as transactions
inner join {{ ref('bankdedup', 'int_streams') }} as streams using (application_id, stream_id)
left join {{ ref('bankdedup', 'stg_policy__source_priority') }} as priorities
    on lower(streams.source) = priorities.source and coalesce(streams.account_type, '') = priorities.account_type
where transactions.status = 'posted'
