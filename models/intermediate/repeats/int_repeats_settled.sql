{{ config(materialized='per_application', meta={'only_with': 'int_repeated_rows'}) }}

-- One row per equal row that is a copy, or that is kept although it may be one. Risk settles what evidence does not.
select
    application_id,
    transaction_id,
    is_near_id,
    case
        when verdict = 'always_collapse' then first_id
        when
            doubt != 'doubtful_repeat' or (doubt = 'doubtful_repeat' and verdict = 'collapse')
            then coalesce(twin_id, first_id)
    end as follows_id,
    case when verdict = 'always_collapse' then 'always_collapsed' else doubt end as match_reason,
    case
        when verdict = 'always_collapse' or doubt = 'resent' then null
        when doubt = 'reconsent_twin' then 'repeated_history'
        else doubt
    end as review_reason,
    -- No doubt yet, but there will be if another source shows only one of them.
    doubt is null and verdict = 'collapse' as is_risky_repeat
from {{ ref('bankdedup', 'int_repeats_doubted') }}
where doubt is not null or verdict in ('collapse', 'always_collapse')
