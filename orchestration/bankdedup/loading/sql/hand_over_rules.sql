-- Moves the rules about a stream to its successor. A pair is stored in order, but a move says which goes where.
with taken as (
    delete from account_rules
    where
        application_id = %(application)s
        and %(old)s in (stream_id, other_stream_id)
        and (%(keeps_signs)s or rule not in ('flip_sign', 'keep_sign'))
    returning *
),

renamed as (
    select
        *,
        case when stream_id = %(old)s then %(new)s else stream_id end as one,
        case when other_stream_id = %(old)s then %(new)s else other_stream_id end as other,
        rule in ('link', 'separate') as is_pair
    from taken
)

insert into account_rules (application_id, stream_id, other_stream_id, rule, author, note, decided_at)
select
    application_id,
    case when is_pair then least(one, other) else one end as stream_id,
    case when is_pair then greatest(one, other) else other end as other_stream_id,
    rule,
    author,
    note,
    decided_at
from renamed
where one != other
on conflict do nothing
