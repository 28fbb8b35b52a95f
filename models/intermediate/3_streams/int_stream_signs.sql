-- One row per stream, with the sign to apply to its amounts.
-- Of two streams of an account that mirror each other, the one with less to vouch for its signs is inverted.
with confirmed as not materialized (
    select distinct
        application_id,
        unnest(array[piece_id, other_piece_id]) as piece_id
    from {{ ref('bankdedup', 'int_piece_links') }}
    where has_same_signs
),

-- Streams whose login also lists an account on whose signs another source agrees.
vouched as not materialized (
    select distinct
        application_id,
        accounts.stream_id
    from (
        select
            application_id,
            unnest(pieces.neighbour_ids) as piece_id
        from {{ ref('bankdedup', 'int_pieces') }} as pieces
        inner join confirmed using (application_id, piece_id)
    ) as neighbours
    inner join {{ ref('bankdedup', 'int_piece_accounts') }} as accounts using (application_id, piece_id)
),

streams as not materialized (
    select
        streams.*,
        case
            when rules.rule is not null then 4
            when streams.has_open_signs then -2
            when streams.has_proven_statement and not streams.is_table then 3
            when streams.has_sure_signs and streams.account_type is not null then 2
            when streams.has_sure_signs and not streams.signs_need_type and streams.is_feed then 1
            when not isempty(streams.proven_days) then 1
            else 0
        end
        -- Between equals: most rows of a card are spending, and a login's accounts count money alike.
        + case
            when streams.account_type = 'credit_card' and 2 * streams.debit_count > streams.version_count then 0.5
            when vouched.stream_id is not null then 0.25
            else 0
        end as trust,
        case rules.rule when 'flip_sign' then -1 when 'keep_sign' then 1 end as personal_sign
    from {{ ref('bankdedup', 'int_streams_described') }} as streams
    left join {{ ref('bankdedup', 'stg_people__account_rules') }} as rules
        on
            streams.application_id = rules.application_id
            and streams.stream_id = rules.stream_id
            and rules.rule in ('flip_sign', 'keep_sign')
    left join vouched on streams.application_id = vouched.application_id and streams.stream_id = vouched.stream_id
),

compared as not materialized (
    select
        links.application_id,
        unnest(array[one.stream_id, other.stream_id]) as stream_id,
        unnest(array[other.stream_id, one.stream_id]) as other_stream_id,
        links.is_mirrored,
        links.common_count
    from {{ ref('bankdedup', 'int_piece_links') }} as links
    inner join {{ ref('bankdedup', 'int_piece_accounts') }} as one
        on links.application_id = one.application_id and links.piece_id = one.piece_id
    inner join {{ ref('bankdedup', 'int_piece_accounts') }} as other
        on links.application_id = other.application_id and links.other_piece_id = other.piece_id
    where
        (links.is_mirrored or links.has_same_signs) and one.account_id = other.account_id
        and one.stream_id != other.stream_id
),

-- A stream answers to the most trusted one that it was compared with, where they have most rows in common.
witnesses as not materialized (
    select distinct on (compared.application_id, compared.stream_id)
        compared.application_id,
        compared.stream_id,
        compared.other_stream_id,
        compared.is_mirrored,
        others.trust as witness_trust
    from compared
    inner join streams as others
        on compared.application_id = others.application_id and compared.other_stream_id = others.stream_id
    where others.personal_sign is distinct from -1
    order by
        compared.application_id asc, compared.stream_id asc, others.trust desc, compared.common_count desc,
        compared.is_mirrored desc, compared.other_stream_id asc
),

-- A witness may answer to a better one. To mirror a witness that is itself inverted is to be right.
judged as (
    select
        streams.*,
        mine.witness_trust,
        greatest(mine.witness_trust, theirs.witness_trust) as best_trust,
        mine.is_mirrored != coalesce(theirs.is_mirrored and theirs.witness_trust > mine.witness_trust, false)
            as mirrors_best
    from streams
    left join witnesses as mine on streams.application_id = mine.application_id and streams.stream_id = mine.stream_id
    left join witnesses as theirs
        on streams.application_id = theirs.application_id and mine.other_stream_id = theirs.stream_id
)

select
    application_id,
    stream_id,
    coalesce(personal_sign, case when mirrors_best and best_trust > trust then -1 else 1 end) as amount_sign,
    has_open_signs and personal_sign is null and coalesce(witness_trust, -2) < 0 as has_open_signs,
    case
        when personal_sign is not null then null
        when mirrors_best and best_trust > trust then case when not has_open_signs then 'signs_inverted' end
        when mirrors_best and best_trust = trust then 'signs_disagree'
        when has_open_signs and coalesce(witness_trust, -2) < 0 then 'signs_assumed'
        when
            signs_need_type and (witness_trust >= 1) is not true
            and count(account_type) over (partition by application_id, account_id) = 0
            then 'signs_assumed'
    end as sign_doubt
from judged
