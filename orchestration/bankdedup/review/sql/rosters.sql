-- One row per account on a feed's roster, and one for a roster that has no account yet.
select
    feeds.application_id,
    feeds.source,
    feeds.max_new_rows,
    roster.masked_account as account,
    roster.roster_status as standing,
    array_remove(array_agg(roster.stream_id order by roster.stream_id), null) as stream_ids
from roster_feeds as feeds
left join roster_streams as roster on feeds.application_id = roster.application_id and feeds.source = roster.source
where feeds.application_id = %(application)s or cast(%(application)s as text) is null
group by
    feeds.application_id, feeds.source, feeds.max_new_rows, roster.account, roster.masked_account, roster.roster_status
order by feeds.application_id asc, feeds.source asc, roster.roster_status desc, roster.account asc
