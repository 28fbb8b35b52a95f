-- One row per account on a feed's roster and stream that it names. The stream is null until the feed has shown one.
select
    roster.application_id,
    roster.source,
    roster.account,
    -- A person may have typed a whole number.
    regexp_replace(roster.account, '[0-9]{2,}([0-9]{4})', '****\1', 'g') as masked_account,
    roster.roster_status,
    streams.stream_id
from {{ ref('bankdedup', 'stg_people__roster') }} as roster
left join {{ ref('bankdedup', 'int_streams') }} as streams
    on
        roster.application_id = streams.application_id
        and roster.source = streams.source
        and {{ names_account('roster.account', 'streams') }}
