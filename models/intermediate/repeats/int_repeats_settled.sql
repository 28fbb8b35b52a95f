-- One row per equal row that is a copy, or that is kept although it may be one. Risk settles what evidence does not.
with repeats as (
    select distinct on (repeats.application_id, repeats.transaction_id)
        repeats.*,
        risk.verdict
    from {{ ref('int_repeats_doubted') }} as repeats
    left join {{ ref('stg_policy__repeat_risk') }} as risk
        on
            coalesce(risk.source = lower(repeats.source), true)
            and coalesce(risk.amount_sign = sign(repeats.amount), true)
            and abs(repeats.amount) >= risk.min_amount
            and coalesce(repeats.description, '') ~* risk.description_pattern
    order by repeats.application_id, repeats.transaction_id, risk.rule_order
)

select
    application_id,
    transaction_id,
    is_near_id,
    case
        when verdict = 'always_collapse' then first_id
        when doubt != 'doubtful_repeat' or (doubt = 'doubtful_repeat' and verdict = 'collapse') then coalesce(twin_id, first_id)
    end as follows_id,
    case when verdict = 'always_collapse' then 'always_collapsed' else doubt end as match_reason,
    case
        when verdict = 'always_collapse' or doubt = 'resent' then null
        when doubt = 'reconsent_twin' then 'repeated_history'
        else doubt
    end as review_reason,
    -- No doubt yet, but there will be if another source shows only one of them.
    doubt is null and verdict = 'collapse' as is_risky_repeat
from repeats
where doubt is not null or verdict in ('collapse', 'always_collapse')
