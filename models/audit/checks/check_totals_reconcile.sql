-- One row per stream whose staged rows are not the ledger's rows, plus the copies of those, plus what does not count.
-- A paired copy is valued at the amount of the row that was kept for it, so a wrong merge, sign or version shows.
with staged as (
    select
        application_id,
        versions.stream_id,
        count(*) as row_count,
        sum(versions.amount) as amount
    from {{ ref('bankdedup', 'int_stream_versions') }} as versions
    left join {{ ref('bankdedup', 'int_version_statuses') }} as statuses using (application_id, fingerprint)
    where versions.action is distinct from 'remove' and statuses.is_superseded is not true
    group by application_id, versions.stream_id
),

valued as (
    select
        *,
        case
            when
                match_reason in (
                    'exact', 'same_day', 'nearby_date', 'shifted_run', 'purchase_date_or_balance', 'late_posting'
                )
                and bool_and(coalesce(match_reason, '') not in ('decision', 'misread')) over payment
                then sum(amount) filter (where not is_duplicate) over payment
            else amount
        end as kept_amount
    from {{ ref('bankdedup', 'transactions') }}
    window payment as (partition by application_id, payment_id)
),

shown as (
    select
        application_id,
        stream_id,
        count(*) as row_count,
        sum(kept_amount) filter (where status = 'posted' and not is_duplicate) as ledger_amount,
        sum(kept_amount) filter (where status = 'posted' and is_duplicate) as flagged_amount,
        sum(kept_amount) as amount
    from valued
    group by application_id, stream_id
)

select
    application_id,
    'stream ' || stream_id as subject,
    format(
        '%s rows of %s were staged, and %s of %s are shown: %s kept and %s flagged',
        staged.row_count, staged.amount * streams.amount_sign, shown.row_count, shown.amount,
        coalesce(shown.ledger_amount, 0), coalesce(shown.flagged_amount, 0)
    ) as problem
from staged
full join shown using (application_id, stream_id)
left join {{ ref('bankdedup', 'int_streams') }} as streams using (application_id, stream_id)
where (staged.row_count, staged.amount * streams.amount_sign) is distinct from (shown.row_count, shown.amount)
