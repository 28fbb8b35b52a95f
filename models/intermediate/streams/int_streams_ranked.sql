-- One row per stream, with its source's priority for its type of account. Null, and so last, if the seed lacks it.
select
    streams.*,
    coalesce(by_type.priority, by_source.priority) as priority,
    -- Priority, then freshness, as one number below `standing_step`.
    ((coalesce(by_type.priority, by_source.priority, 2147483647) + 2147483648) << 20)
    + streams.freshness_rank as preference
from {{ ref('bankdedup', 'int_stream_timelines') }} as streams
left join {{ ref('bankdedup', 'stg_policy__source_priority') }} as by_type
    on lower(streams.source) = by_type.source and streams.account_type = by_type.account_type
left join {{ ref('bankdedup', 'stg_policy__source_priority') }} as by_source
    on lower(streams.source) = by_source.source and by_source.account_type = ''
