-- One row per known way of dating rows. Ways that agree or differ by fixed days, directly or through others, are one
-- date group: there a repeated amount on two days is two payments. The one that dates latest is their model.
with ways as (
    select
        application_id,
        account_id,
        dating_key,
        bool_and(fixed_lead_days is not null or not is_often_earlier) as is_by_posting
    from {{ ref('bankdedup', 'int_stream_leads') }}
    group by application_id, account_id, dating_key
),

accounts as (
    select
        application_id,
        account_id,
        array_agg(dating_key) as dating_keys,
        array_agg(other_dating_key) as other_dating_keys,
        array_agg(fixed_lead_days) as fixed_lead_days
    from {{ ref('bankdedup', 'int_stream_leads') }}
    where fixed_lead_days is not null
    group by application_id, account_id
),

followed as (
    select
        ways.*,
        model.*
    from ways
    left join accounts using (application_id, account_id)
    cross join lateral (
        with recursive reached (model_key, early_days) as (
            select
                ways.dating_key as model_key,
                0 as early_days
            union
            select
                leads.other_dating_key as model_key,
                reached.early_days + leads.days as early_days
            from reached
            inner join unnest(accounts.dating_keys, accounts.other_dating_keys, accounts.fixed_lead_days)
                as leads (dating_key, other_dating_key, days) on reached.model_key = leads.dating_key
            where abs(reached.early_days + leads.days) <= {{ var('max_shift_days') }}
        )

        select * from reached
        order by early_days desc, model_key asc
        limit 1
    ) as model
)

select
    application_id,
    account_id,
    dating_key,
    early_days,
    -- Streams that date by posting need not overlap to be alike.
    case
        when bool_and(is_by_posting) over (partition by application_id, account_id, model_key) then 'posting'
        else model_key
    end as date_group
from followed
