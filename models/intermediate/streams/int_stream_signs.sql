-- One row per stream, with the sign to apply to its amounts.
-- Of two streams that mirror each other, the one with less to vouch for its signs is inverted.
with streams as not materialized (
    select
        streams.application_id,
        streams.stream_id,
        accounts.account_id,
        case
            when rules.rule is not null then 4
            when coverage.has_proven_statement and streams.format != 'csv' then 3
            when
                streams.format not in ('simplefin', 'gocardless', 'csv', 'ofx') and streams.account_type is not null
                then 2
            when not isempty(coverage.proven_days) then 1
            else 0
        end as trust,
        case rules.rule when 'flip_sign' then -1 when 'keep_sign' then 1 end as personal_sign
    from {{ ref('bankdedup', 'int_streams_described') }} as streams
    inner join {{ ref('bankdedup', 'int_stream_accounts') }} as accounts
        on streams.application_id = accounts.application_id and streams.stream_id = accounts.stream_id
    inner join {{ ref('bankdedup', 'int_stream_coverage') }} as coverage
        on streams.application_id = coverage.application_id and streams.stream_id = coverage.stream_id
    left join {{ ref('bankdedup', 'stg_people__account_rules') }} as rules
        on
            streams.application_id = rules.application_id
            and streams.stream_id = rules.stream_id
            and rules.other_stream_id is null
),

mirrors as (
    select
        application_id,
        unnest(array[stream_id, other_stream_id]) as stream_id,
        unnest(array[other_stream_id, stream_id]) as other_stream_id
    from {{ ref('bankdedup', 'int_account_links') }}
    where is_mirrored
),

judged as (
    select
        streams.application_id,
        streams.stream_id,
        streams.personal_sign,
        streams.trust,
        max(others.trust) as mirror_trust
    from streams
    left join mirrors on streams.application_id = mirrors.application_id and streams.stream_id = mirrors.stream_id
    left join streams as others
        on
            streams.application_id = others.application_id
            and mirrors.other_stream_id = others.stream_id
            and streams.account_id = others.account_id
            and others.personal_sign is distinct from -1
    group by streams.application_id, streams.stream_id, streams.personal_sign, streams.trust
)

select
    application_id,
    stream_id,
    coalesce(personal_sign, case when mirror_trust > trust then -1 else 1 end) as amount_sign,
    case
        when personal_sign is not null then null
        when mirror_trust > trust then 'signs_inverted'
        when mirror_trust = trust then 'signs_disagree'
    end as sign_finding
from judged
