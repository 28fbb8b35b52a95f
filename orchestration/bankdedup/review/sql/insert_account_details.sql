-- Every stream of the account gets the details, so that they outlast the loss of any one.
insert into account_details (application_id, stream_id, account_name, account_type, author, note)
select
    application_id,
    stream_id,
    coalesce(%(account_name)s, streams.given_name),
    coalesce(%(account_type)s, first_value(earlier.account_type) over (order by earlier.decided_at desc nulls last)),
    %(author)s,
    %(note)s
from int_streams as streams
left join stg_people__account_details as earlier using (application_id, stream_id)
where application_id = %(application)s and streams.account_id = %(account_id)s
