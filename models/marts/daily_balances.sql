-- One row per account and day, from its first known day to its last. The balance is null where no anchor reaches.
with days as (
    select
        *,
        lead(day, 1, day + 1) over (partition by application_id, account_id order by day) - day as days_to_next
    from {{ ref('bankdedup', 'int_account_calendar') }}
    where is_known
)

select
    days.application_id,
    days.account_id,
    days.day + gap.step as day,
    days.currency,
    case when gap.step = 0 then days.balance end as balance,
    gap.step = 0 and days.is_stated as is_stated,
    gap.step = 0 and days.is_covered as is_covered,
    case when gap.step = 0 then days.anchor_day end as anchor_day,
    case when gap.step = 0 then days.anchor_kind end as anchor_kind,
    days.is_debt
from days
cross join lateral unnest(array(select generate_series(0, days.days_to_next - 1))) as gap (step)
