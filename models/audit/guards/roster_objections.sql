-- One row per reason for which a feed with a roster would refuse an application's latest batch of deliveries.
with files as not materialized (
    select
        application_id,
        source,
        log.delivery_id,
        feeds.max_new_rows,
        -- Some exports hold every account. Other feeds may send a file for each.
        case when formats.lists_every_account then log.delivery_id end as export_id
    from (
        select
            *,
            max(loaded_at) over (partition by application_id) as latest_at
        from {{ ref('bankdedup', 'stg_deliveries__files') }}
    ) as log
    inner join {{ ref('bankdedup', 'stg_people__roster_feeds') }} as feeds using (application_id, source)
    left join {{ ref('bankdedup', 'source_formats') }} as formats using (format)
    where log.loaded_at = log.latest_at
),

claims as not materialized (
    select
        claims.*,
        files.export_id
    from {{ ref('bankdedup', 'int_claims') }} as claims
    inner join files using (application_id, delivery_id)
),

batches as not materialized (
    select
        application_id,
        array_agg(claim_id) as claim_ids
    from claims
    group by application_id
),

versions as not materialized (
    select
        application_id,
        versions.source,
        versions.status,
        versions.delivery_id,
        versions.line_number,
        coalesce(statuses.transaction_id, versions.row_key) as transaction_id,
        versions.claim_id || versions.earlier_claim_ids && batches.claim_ids as is_delivered,
        versions.claim_id || versions.earlier_claim_ids <@ batches.claim_ids as is_new
    from {{ ref('bankdedup', 'int_stream_versions') }} as versions
    inner join batches using (application_id)
    left join {{ ref('bankdedup', 'int_version_statuses') }} as statuses using (application_id, fingerprint)
    where versions.action is distinct from 'remove'
),

feeds as not materialized (
    select distinct
        application_id,
        source,
        max_new_rows
    from files
),

feed_rows as not materialized (
    select
        matched.*,
        feeds.max_new_rows
    from {{ ref('bankdedup', 'int_rows_matched') }} as matched
    inner join feeds using (application_id, source)
    where matched.removal_reason is distinct from 'account_excluded'
),

-- A payment is new to a feed if none of its rows there, in any version or stream, was known before.
new_payments as (
    select
        application_id,
        feed_rows.source,
        feed_rows.max_new_rows
    from feed_rows
    inner join versions using (application_id, transaction_id)
    group by application_id, feed_rows.source, feed_rows.max_new_rows, feed_rows.payment_id
    having bool_and(versions.is_new)
)

-- Pending rows come before the accounts' scope: they show how the export was taken, whichever account holds them.
select
    application_id,
    'pending_rows' as reason,
    source,
    (array_agg(delivery_id order by delivery_id, line_number))[1] as delivery_id,
    (array_agg(line_number order by delivery_id, line_number))[1] as line_number,
    null as subject,
    count(*) as row_count
from versions
where is_delivered and status = 'pending'
group by application_id, source
union all
-- Two accounts can be masked alike.
select distinct  -- noqa: AM01
    roster.application_id,
    'missing_account' as reason,
    roster.source,
    files.export_id as delivery_id,
    cast(null as integer) as line_number,
    roster.masked_account as subject,
    0 as row_count
from {{ ref('bankdedup', 'roster_streams') }} as roster
inner join files on roster.application_id = files.application_id and roster.source = files.source
left join claims
    on
        roster.application_id = claims.application_id
        and roster.stream_id = claims.stream_id
        and files.export_id is not distinct from claims.export_id
        -- A sync that lists an account with no changes has still reached it.
        and (claims.row_count > 0 or (claims.kind = 'sync' and not claims.has_failed))
where roster.roster_status = 'expected'
group by roster.application_id, roster.source, files.export_id, roster.account, roster.masked_account
having count(claims.claim_id) = 0
union all
select
    application_id,
    'unknown_account' as reason,
    streams.source,
    (array_agg(claims.delivery_id))[1] as delivery_id,
    null as line_number,
    concat_ws(' ', streams.account_name, '****' || right(streams.account_digits, 4), '(' || stream_id || ')')
        as subject,
    sum(claims.row_count) as row_count
from claims
inner join {{ ref('bankdedup', 'int_streams') }} as streams using (application_id, stream_id)
left join {{ ref('bankdedup', 'roster_streams') }} as roster using (application_id, stream_id)
where roster.account is null
group by application_id, stream_id, streams.source, streams.account_name, streams.account_digits
union all
select
    application_id,
    'too_many_rows' as reason,
    source,
    null as delivery_id,
    null as line_number,
    cast(max_new_rows as text) as subject,
    count(*) as row_count
from new_payments
group by application_id, source, max_new_rows
having count(*) > max_new_rows
