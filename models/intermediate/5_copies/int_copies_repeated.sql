{{ config(materialized='per_application', meta={'key': ['transaction_id'], 'only_with': 'int_equal_rows'}) }}

-- One row per equal row that is a copy of another of its stream, or that is kept although it may be one.
-- Risk settles what evidence does not. The lowest ids are kept, so that references to them stay good.
{% set same_set = 'application_id, stream_id, posted_date, amount, description' -%}
with members as (
    select
        equal_rows.*,
        sets.row_count,
        sets.generations,
        sets.repeat_action,
        sets.is_kept_by_name,
        claims.kind,
        claims.row_count as claim_row_count,
        -- Balances settle it: a delivery that adds up holds no copies.
        coalesce(claims.balance_status = 'proven' or equal_rows.pull_difference = 0, false) as is_proven
    from {{ ref('bankdedup', 'int_equal_row_sets') }} as sets
    inner join {{ ref('bankdedup', 'int_equal_rows') }} as equal_rows using ({{ same_set }})
    left join {{ ref('bankdedup', 'int_claims') }} as claims
        on equal_rows.application_id = claims.application_id and equal_rows.claim_id = claims.claim_id
    -- Any other equal rows are real repeats.
    where
        sets.generations > 1 or equal_rows.id_sequence is not null or sets.has_batches
        or sets.repeat_action != 'keep' or sets.is_kept_by_name
),

numbered as (
    select
        *,
        row_number() over (
            partition by {{ same_set }} order by id_sequence, first_seen_at, batch_key, line_number, transaction_id
        ) as position,
        row_number() over (partition by {{ same_set }}, batch_key order by line_number, transaction_id)
            as position_in_batch,
        -- A later report that repeats the whole of an earlier one is that report again, grown or resent.
        count(*) over (partition by application_id, stream_id, batch_key) = claim_row_count
        and (claim_row_count > 1 or kind = 'snapshot') as is_batch_repeated
    from members
),

originals as (
    select
        *,
        first_value(transaction_id) over in_order as first_id,
        first_value(transaction_id) over generation as twin_id,
        first_value(transaction_id) over batches as batch_twin_id,
        first_value(is_batch_repeated) over batches as is_resent,
        id_sequence - lag(id_sequence) over in_order <= {{ var('max_near_id_gap') }} as is_near_id
    from numbered
    window
        in_order as (partition by {{ same_set }} order by position),
        generation as (
            partition by {{ same_set }}, (position - 1) % cast(ceil(1.0 * row_count / generations) as bigint)
            order by position
        ),
        batches as (partition by {{ same_set }}, batch_key is null, position_in_batch order by position)
),

judged as (
    select
        *,
        case
            when twin_id != transaction_id then 'reconsent_twin'
            when batch_key is not null and batch_twin_id != transaction_id
                then case when is_resent then 'resent' else 'doubtful_repeat' end
            when generations = 1 and not is_near_id then 'doubtful_repeat'
        end as doubt
    from originals
    where position > 1 and not is_proven
)

select
    application_id,
    transaction_id,
    case
        when repeat_action = 'always_collapse' then first_id
        when doubt = 'reconsent_twin' then twin_id
        when doubt is null or (doubt = 'doubtful_repeat' and repeat_action is distinct from 'collapse') then null
        when batch_key is not null and batch_twin_id != transaction_id then batch_twin_id
        else first_id
    end as original_id,
    case when repeat_action = 'always_collapse' then 'always_collapsed' else doubt end as copy_reason,
    case
        when repeat_action = 'always_collapse' then null
        when doubt = 'reconsent_twin' then 'repeated_history'
        when doubt = 'doubtful_repeat' then doubt
    end as review_reason,
    coalesce(is_near_id, false) as is_near_id,
    -- No doubt yet, but there will be if another source shows only one of them.
    doubt is null and repeat_action = 'collapse' as is_risky_repeat,
    is_kept_by_name
from judged
where doubt is not null or is_kept_by_name or repeat_action in ('collapse', 'always_collapse')
