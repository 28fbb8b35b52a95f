{{ config(materialized='per_application', meta={'key': ['stream_id']}) }}

-- One row per stream, with all that matching needs: its account, its sign, how it dates rows and what it covers.
with continued as (
    select distinct on (links.application_id, later.stream_id)
        links.application_id,
        later.stream_id,
        earlier.stream_id as continued_stream_id,
        links.continued_days
    from {{ ref('bankdedup', 'int_piece_links') }} as links
    inner join {{ ref('bankdedup', 'int_piece_accounts') }} as earlier
        on links.application_id = earlier.application_id and links.piece_id = earlier.piece_id
    inner join {{ ref('bankdedup', 'int_piece_accounts') }} as later
        on links.application_id = later.application_id and links.other_piece_id = later.piece_id
    where links.continued_days is not null and earlier.account_id = later.account_id
        and earlier.stream_id != later.stream_id
    order by links.application_id asc, later.stream_id asc, links.continued_days desc, earlier.stream_id asc
),

streams as (
    select
        streams.*,
        coalesce(dating.early_days, 0) as early_days,
        coalesce(dating.date_group, dating_key) as date_group,
        first_value(given.account_name) over latest_word as given_name,
        first_value(given.account_type) over latest_word as given_type
    from {{ ref('bankdedup', 'int_streams_described') }} as streams
    left join {{ ref('bankdedup', 'int_stream_dating') }} as dating using (application_id, account_id, dating_key)
    left join {{ ref('bankdedup', 'stg_people__account_details') }} as given using (application_id, stream_id)
    window latest_word as (
        partition by application_id, account_id order by given.decided_at desc nulls last, stream_id asc
    )
)

select
    application_id,
    stream_id,
    streams.account_id,
    coalesce(
        streams.given_type,
        first_value(streams.account_type) over (
            account order by streams.account_type is null, streams.first_as_of, stream_id
        )
    ) as account_type,
    coalesce(
        first_value(streams.currency) over (account order by streams.currency is null, streams.first_as_of, stream_id),
        'XXX'
    ) as currency,
    streams.source,
    streams.format,
    streams.connection,
    streams.account_key,
    streams.account_digits,
    streams.account_name,
    streams.given_name,
    streams.institution,
    streams.rule_names,
    streams.first_as_of,
    streams.last_as_of,
    cast(row_number() over (account order by streams.last_as_of desc, stream_id asc) as integer) as freshness_rank,
    count(*) over account > 1 as has_rivals,
    streams.version_count,
    streams.gross_amount,
    streams.is_feed,
    streams.is_document,
    streams.is_excluded,
    -- Signs that were assumed are those of a deposit account, until a person gives the type.
    case
        when signs.sign_doubt = 'signs_assumed' and streams.given_type in ('credit_card', 'loan') then -1
        else signs.amount_sign
    end as amount_sign,
    signs.has_open_signs,
    case when signs.sign_doubt != 'signs_assumed' or streams.given_type is null then signs.sign_doubt end as sign_doubt,
    streams.date_group,
    -- A statement that is dated by purchase soon has a row from before its period.
    streams.date_group = 'posting' or bool_or(
        streams.is_document and streams.has_proven_statement and not streams.has_earlier_rows
        and streams.version_count >= {{ var('min_rows_to_learn_habits') }}
    ) over (partition by application_id, streams.account_id, streams.date_group) as is_dated_by_posting,
    streams.early_days,
    -- A stream that lists rows from before its period chooses them by the true date, so its days need no moving.
    case when streams.has_earlier_rows then 0 else streams.early_days end as early_period_days,
    streams.has_earlier_rows,
    -- A card export with one date column selects its rows by the day of purchase.
    coalesce(streams.is_table and streams.is_dated_by_purchase, false) as is_listed_by_purchase,
    continued.continued_stream_id,
    case
        when continued.continued_days is not null then daterange(
            lower(continued.continued_days) + streams.early_days, upper(continued.continued_days) + streams.early_days
        )
    end as continued_days,
    streams.claimed_days - coalesce(outages.empty_days, '{}') as listed_days,
    case
        when streams.is_excluded or streams.source = 'manual' then '{}'
        else streams.complete_days - coalesce(outages.empty_days, '{}')
    end as covered_days,
    case when streams.is_excluded then '{}' else streams.proven_days end as proven_days,
    coalesce(outages.outage_days, '{}') as outage_days,
    streams.suspect_claim_ids
from streams
inner join {{ ref('bankdedup', 'int_stream_signs') }} as signs using (application_id, stream_id)
left join {{ ref('bankdedup', 'int_stream_outages') }} as outages using (application_id, stream_id)
left join continued using (application_id, stream_id)
window account as (partition by application_id, streams.account_id)
