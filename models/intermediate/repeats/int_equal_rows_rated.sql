-- One row per set of equal rows, with the verdict of the first rule of the risk seed that fits it.
select distinct on (sets.application_id, sets.stream_id, sets.posted_date, sets.amount, sets.description)
    sets.*,
    risk.verdict
from {{ ref('bankdedup', 'int_doubled_runs') }} as sets
left join {{ ref('bankdedup', 'stg_policy__repeat_risk') }} as risk
    on
        coalesce(risk.source = lower(sets.source), true)
        and coalesce(risk.amount_sign = sign(sets.amount), true)
        and abs(sets.amount) >= risk.min_amount
        and (risk.description_pattern = '' or sets.description ~* risk.description_pattern)
order by sets.application_id, sets.stream_id, sets.posted_date, sets.amount, sets.description, risk.rule_order
