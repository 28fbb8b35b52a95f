{{ config(materialized='per_application', meta={'key': ['payment_id'], 'is_scratch': true}) }}

-- One row per payment of a run: payments out of one account to one party, at a steady interval.
with paid as (
    select
        *,
        coalesce(counterparty, '') as party
    from {{ ref('bankdedup', 'int_payments_out') }}
),

latest as (
    select distinct on (application_id, account_id, currency, party) *
    from {{ ref('bankdedup', 'int_fixed_amounts') }}
    order by application_id asc, account_id asc, currency asc, party asc, last_date desc, amount asc, fixed_key asc
),

-- A later payment of nearly the fixed amount goes on with its series, as after a change of rate.
-- Whatever else a party is paid may be a series of varying amounts.
keyed as (
    select
        paid.*,
        fixed.fixed_key is not null as is_fixed,
        coalesce(fixed.fixed_key, case
            when paid.posted_date > latest.last_date and abs(paid.amount / latest.amount - 1) <= 0.1
                then latest.fixed_key
        end, paid.counterparty) as series_key
    from paid
    left join {{ ref('bankdedup', 'int_fixed_amounts') }} as fixed
        using (application_id, account_id, currency, party, amount, words)
    left join latest using (application_id, account_id, currency, party)
),

runs as (
    select
        application_id,
        {{ scoped_id('application_id', "concat_ws(' ', account_id, currency, series_key)") }} as series_id,
        bool_or(is_fixed) as is_fixed,
        array_agg(payment_id) as payment_ids,
        array_agg(posted_date) as days
    from keyed
    group by application_id, account_id, currency, series_key
    having count(series_key) > 1
),

-- Weekends and holidays move a payment by a few days.
frequencies (frequency, period_days, usual_gaps, allowed_gaps, per_year) as (
    values
    ('daily', 1, int4range(1, 1, '[]'), int4range(1, 4, '[]'), 260),
    ('weekly', 7, int4range(6, 8, '[]'), int4range(4, 10, '[]'), 52),
    ('biweekly', 14, int4range(13, 16, '[]'), int4range(11, 18, '[]'), 26),
    ('monthly', 31, int4range(27, 34, '[]'), int4range(25, 36, '[]'), 12)
)

select
    runs.application_id,
    unnest(runs.payment_ids) as payment_id,
    runs.series_id,
    runs.is_fixed,
    frequencies.frequency,
    frequencies.period_days,
    frequencies.per_year
from runs
cross join lateral (
    select
        array_agg(gap) as gaps,
        percentile_disc(0.5) within group (order by gap) as usual_gap
    from (select day - lag(day) over (order by day) as gap from unnest(runs.days) as day) as steps
    where gap > 0
) as spacing
inner join frequencies on frequencies.usual_gaps @> spacing.usual_gap
where (select avg(cast(frequencies.allowed_gaps @> gap as integer)) from unnest(spacing.gaps) as gap)
    >= case when runs.is_fixed then 0.6 else 0.75 end
