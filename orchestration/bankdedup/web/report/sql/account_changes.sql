-- One row per change that a person made to accounts. Its rules share a time, and each names a piece or a whole label.
select
    rules.decided_at,
    rules.author,
    rules.rule,
    min(rules.note) as note,
    array_agg(distinct named.stream_id) as stream_ids,
    min(log.file_name) as file_name,
    null as account_name,
    null as account_type
from account_rules as rules
inner join rule_names as named
    on named.application_id = %(application)s and named.rule_name in (rules.stream_id, rules.other_stream_id)
left join int_claims as moved
    on moved.application_id = %(application)s and rules.rule = 'move' and rules.stream_id = moved.own_piece_id
left join delivery_log as log on log.application_id = %(application)s and moved.delivery_id = log.delivery_id
where rules.application_id = %(application)s
group by rules.decided_at, rules.author, rules.rule
union all
select
    details.decided_at,
    details.author,
    'describe' as rule,
    min(details.note) as note,
    array[min(stream_id)] as stream_ids,
    null as file_name,
    min(details.account_name) as account_name,
    min(details.account_type) as account_type
from account_details as details
inner join int_streams using (application_id, stream_id)
where application_id = %(application)s
group by details.decided_at, details.author
