-- Every reason for which a feed with a roster refuses the deliveries that have just been written and analysed.
with files as (
    select
        log.source,
        log.delivery_id,
        feeds.max_new_rows,
        -- One Frollo export holds every account. Other feeds may send a file for each.
        case when log.format = 'frollo' then log.delivery_id end as export_id
    from delivery_log as log
    inner join roster_feeds as feeds on feeds.application_id = %(application)s and log.source = feeds.source
    where log.application_id = %(application)s and log.delivery_id = any(%(delivery_ids)s)
),

claims as (
    select
        claims.*,
        files.export_id
    from delivery_accounts as claims
    inner join files on claims.delivery_id = files.delivery_id
    where claims.application_id = %(application)s
),

roster as (
    select * from int_roster_streams
    where application_id = %(application)s
),

streams as (
    select
        *,
        concat_ws(' ', account_name, '****' || last_digits, '(' || stream_id || ')') as label
    from streams
    where application_id = %(application)s
),

versions as (
    select
        versions.source,
        versions.status,
        versions.delivery_id,
        versions.line_number,
        coalesce(fates.transaction_id, versions.row_key) as transaction_id,
        versions.claim_id || versions.earlier_claim_ids && array(select claim_id from claims) as is_delivered,
        versions.claim_id || versions.earlier_claim_ids <@ array(select claim_id from claims) as is_new
    from int_versions_unioned as versions
    left join int_version_fates as fates
        on fates.application_id = %(application)s and versions.fingerprint = fates.fingerprint
    where
        versions.application_id = %(application)s
        and versions.source in (select source from files)
        and versions.action is distinct from 'remove'
),

ages as (
    select
        transaction_id,
        bool_and(is_new) as is_new
    from versions
    group by transaction_id
),

feed_rows as materialized (
    select * from transactions
    where application_id = %(application)s and removal_reason is distinct from 'account_excluded'
),

-- A transaction is new to a feed if none of its rows there, in any version or stream, was known before.
new_transactions as (
    select feed_rows.source
    from feed_rows
    inner join ages on feed_rows.transaction_id = ages.transaction_id
    group by feed_rows.source, coalesce(feed_rows.duplicate_of, feed_rows.transaction_id)
    having bool_and(ages.is_new)
)

-- Pending rows come before the accounts' scope: they show how the export was taken, whichever account holds them.
select
    'pending_rows' as reason,
    source,
    (array_agg(delivery_id order by delivery_id, line_number))[1] as delivery_id,
    (array_agg(line_number order by delivery_id, line_number))[1] as line_number,
    null as subject,
    count(*) as row_count
from versions
where is_delivered and status = 'pending'
group by source
union all
-- Two accounts can be masked alike.
select distinct  -- noqa: AM01
    'missing_account' as reason,
    roster.source,
    files.export_id as delivery_id,
    cast(null as integer) as line_number,
    roster.masked_account as subject,
    0 as row_count
from roster
inner join files on roster.source = files.source
left join claims
    on
        roster.stream_id = claims.stream_id
        and files.export_id is not distinct from claims.export_id
        -- A sync that lists an account with no changes has still reached it.
        and (claims.row_count > 0 or (claims.kind = 'sync' and not claims.has_failed))
where roster.standing = 'expected'
group by roster.source, files.export_id, roster.account, roster.masked_account
having count(claims.claim_id) = 0
union all
select
    'unknown_account' as reason,
    streams.source,
    (array_agg(claims.delivery_id))[1] as delivery_id,
    null as line_number,
    streams.label as subject,
    sum(claims.row_count) as row_count
from claims
inner join streams on claims.stream_id = streams.stream_id
where not exists (select from roster where roster.stream_id = claims.stream_id)
group by streams.source, streams.label
union all
select
    'near_id_collapse' as reason,
    source,
    delivery_id,
    line_number,
    concat_ws(' ', 'id', external_id, 'for', amount, currency, 'on', posted_date) as subject,
    1 as row_count
from feed_rows
where transaction_id = any(%(collapsed_ids)s) and source in (select source from files)
union all
select
    'too_many_rows' as reason,
    feeds.source,
    null as delivery_id,
    null as line_number,
    cast(feeds.max_new_rows as text) as subject,
    count(*) as row_count
from new_transactions
inner join (select distinct source, max_new_rows from files) as feeds on new_transactions.source = feeds.source
group by feeds.source, feeds.max_new_rows
having count(*) > feeds.max_new_rows
order by reason, source, line_number, subject
