{{ config(materialized='per_application', meta={'key': ['stream_id']}) }}

-- One row per stream: what its claims say of the account, and the days on which it has rows.
-- A stream from a plain insert may have rows and no claim.
with days as (
    select
        application_id,
        stream_id,
        listed_date,
        min(source) filter (where claim_id is null) as source,
        min(account_type) filter (where claim_id is null) as account_type,
        min(currency) as currency,
        min(first_seen_at) as first_seen_at,
        count(*) as row_count,
        count(*) filter (where status = 'posted') as posted_count,
        sum(abs(amount)) filter (where status = 'posted') as gross_amount,
        count(*) filter (where purchase_date = posted_date) as purchase_dated_count
    from {{ ref('bankdedup', 'int_stream_rows') }}
    group by application_id, stream_id, listed_date
),

running as (
    select
        *,
        sum(posted_count) over (partition by application_id, stream_id order by listed_date)
        - posted_count as earlier_row_count
    from days
),

activity as (
    select
        application_id,
        stream_id,
        min(source) as source,
        min(account_type) as account_type,
        mode() within group (order by nullif(currency, 'XXX')) as currency,
        min(first_seen_at) as first_seen_at,
        cast(sum(row_count) as bigint) as row_count,
        sum(gross_amount) as gross_amount,
        sum(purchase_dated_count) = sum(row_count) as has_only_purchase_dates,
        array_agg(listed_date order by listed_date) filter (where posted_count > 0) as active_dates,
        array_agg(cast(earlier_row_count as integer) order by listed_date) filter (where posted_count > 0)
            as earlier_row_counts
    from running
    group by application_id, stream_id
),

claims as (
    select
        application_id,
        stream_id,
        {% for column in [
            'source', 'format', 'connection', 'account_key', 'account_digits', 'is_full_number', 'account_name',
            'account_type', 'institution', 'currency', 'is_feed', 'has_unique_ids',
        ] -%}
        {{ newest(column) }} as {{ column }},
        {% endfor -%}
        min(as_of) as first_as_of,
        max(as_of) as last_as_of,
        -- A list of statements may print one account's number in two ways, and a file may repeat a statement.
        array_agg(distinct delivery_id) filter (
            where format != 'statement' and delivery_id is not null and stream_id not like '%+%'
        ) as delivery_ids
    from {{ ref('bankdedup', 'stg_deliveries__claims') }}
    group by application_id, stream_id
),

streams as (
    select
        application_id,
        stream_id,
        coalesce(claims.source, activity.source) as source,
        claims.format,
        claims.connection,
        claims.account_key,
        claims.account_digits,
        coalesce(claims.is_full_number, false) as is_full_number,
        claims.account_name,
        coalesce(claims.account_type, activity.account_type) as account_type,
        claims.institution,
        coalesce(claims.currency, activity.currency) as currency,
        coalesce(claims.is_feed, false) as is_feed,
        coalesce(claims.has_unique_ids, false) as has_unique_ids,
        -- A card export with one date column selects its rows by the day of purchase.
        coalesce(claims.format = 'csv' and activity.has_only_purchase_dates, false) as is_listed_by_purchase,
        coalesce(claims.first_as_of, activity.first_seen_at) as first_as_of,
        coalesce(claims.last_as_of, activity.first_seen_at) as last_as_of,
        coalesce(claims.delivery_ids, '{}') as delivery_ids,
        coalesce(activity.row_count, 0) as row_count,
        coalesce(activity.gross_amount, 0) as gross_amount,
        coalesce(activity.active_dates, '{}') as active_dates,
        activity.earlier_row_counts
    from claims
    full join activity using (application_id, stream_id)
)

select distinct on (streams.application_id, streams.stream_id)
    streams.*,
    roster.account is not null as is_excluded
from streams
left join {{ ref('bankdedup', 'stg_people__roster') }} as roster
    on
        streams.application_id = roster.application_id
        and streams.source = roster.source
        and roster.standing = 'excluded'
        and {{ names_account('roster.account', 'streams') }}
-- An empty response that names no account describes none.
where
    streams.row_count > 0 or streams.format = 'csv' or coalesce(streams.account_key, streams.account_digits) is not null
