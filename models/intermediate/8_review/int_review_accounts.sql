-- One row per stream whose signs are in question, and per pair of accounts that may be one.
with pieces as not materialized (
    select
        streams.*,
        pieces.piece_id
    from {{ ref('bankdedup', 'int_piece_accounts') }} as pieces
    inner join {{ ref('bankdedup', 'int_streams') }} as streams using (application_id, stream_id)
),

pairs as (
    select
        one.*,
        other.stream_id as other_stream_id,
        least(one.gross_amount, other.gross_amount) as smaller_gross_amount,
        links.common_count,
        links.is_doubtful_apart,
        -- One delivery that lists both, or a person's word, settles it for all their streams.
        bool_or(links.reason in ('distinct', 'separated')) over accounts as is_settled,
        row_number() over (
            accounts
            order by links.is_doubtful_apart desc, links.common_count desc, one.stream_id asc, other.stream_id asc
        ) as pair_rank
    from {{ ref('bankdedup', 'int_piece_links') }} as links
    inner join pieces as one on links.application_id = one.application_id and links.piece_id = one.piece_id
    inner join pieces as other on links.application_id = other.application_id and links.other_piece_id = other.piece_id
    where one.account_id != other.account_id and not one.is_excluded and not other.is_excluded
    window accounts as (
        partition by
            one.application_id, least(one.account_id, other.account_id), greatest(one.account_id, other.account_id)
    )
)

select
    application_id,
    'possibly_one_account' as kind,
    least(stream_id, other_stream_id) || ' ' || greatest(stream_id, other_stream_id) as subject,
    account_id,
    stream_id,
    cast(null as uuid) as delivery_id,
    lower(listed_days) as first_date,
    upper(listed_days) - 1 as last_date,
    smaller_gross_amount as amount_at_stake,
    currency,
    cast('{}' as uuid[]) as transaction_ids,
    format(
        '%s and %s are counted as two accounts, but may be one. They have %s in common.',
        stream_id, other_stream_id, common_count || case common_count when 1 then ' row' else ' rows' end
    ) as detail
from pairs
where pair_rank = 1 and is_doubtful_apart and is_settled is not true
union all
select
    application_id,
    sign_doubt as kind,
    stream_id as subject,
    account_id,
    stream_id,
    null as delivery_id,
    lower(listed_days) as first_date,
    upper(listed_days) - 1 as last_date,
    gross_amount as amount_at_stake,
    currency,
    '{}' as transaction_ids,
    stream_id || case
        when sign_doubt = 'signs_inverted' then ' had money in and out the other way round from a more trusted source.'
        when sign_doubt = 'signs_disagree'
            then ' shows as money in what another source shows as money out. One of them is wrong.'
        when has_open_signs then ' does not say which amounts are money in, and no other source shows it now.'
        else ' is read as a bank account. If it is a card or a loan, its money in and out are the wrong way round.'
    end as detail
from {{ ref('bankdedup', 'int_streams') }}
where sign_doubt is not null and not is_excluded and version_count > 0
