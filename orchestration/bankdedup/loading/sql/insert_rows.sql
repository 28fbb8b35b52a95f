-- Stores each distinct version of the batch once, in sorted order.
with sightings as not materialized (
    select
        incoming.*,
        claims.claim_id,
        claims.list_id,
        claims.delivery_id,
        claims.stream_id,
        claims.format,
        claims.source,
        claims.account_type,
        claims.as_of,
        claims.has_unique_ids,
        coalesce(incoming.currency, claims.currency) collate "C" as row_currency,
        -- A statement's row that is dated outside its period, such as by the day of purchase, still belongs to it.
        case
            when claims.closing_balance is null then null
            when dated.row_date < claims.period_start then claims.period_start
            when dated.row_date > claims.period_end then claims.period_end
        end as listed_date,
        -- A statement's first day may be shared with the statement before it.
        case
            when dated.row_date = claims.period_start and claims.opening_key is not null then claims.opening_key
            when incoming.external_id is null then claims.batch_key
        end as batch_key,
        dated.row_date
    from incoming_rows as incoming
    inner join incoming_claims as claims
        on incoming.file_number = claims.file_number and incoming.section = claims.section
    cross join lateral (
        select coalesce(incoming.booking_date, incoming.value_date, incoming.purchase_date) as row_date
    ) as dated
),

-- Equal rows in one list are real repeats, and so are rows that share a bank's reference.
numbered as (
    select
        *,
        1 as occurrence
    from sightings
    where has_unique_ids and external_id is not null
    union all
    select
        *,
        row_number() over (partition by list_id, external_id order by row_date, amount, description, line) as occurrence
    from sightings
    where not has_unique_ids and external_id is not null
    union all
    select
        *,
        row_number() over (
            partition by list_id, row_date, amount, coalesce(remittance, description), direction, status, row_currency
            order by line
        ) as occurrence
    from sightings
    where external_id is null
),

versions as (
    select
        stream_id, external_id, booking_date, amount, description, occurrence, format, source, account_type, status,
        action, purchase_date, value_date, listed_date, direction, row_currency, balance, balance_direction,
        confidence, replaces_id, remittance, batch_key,
        min(as_of) as first_seen_at,
        max(as_of) as last_seen_at,
        array_agg(claim_id) as claim_ids,
        array_agg(line) as line_numbers,
        array_agg(delivery_id) as delivery_ids
    from (
        select * from numbered
        order by
            external_id asc, booking_date asc, amount asc, description asc, stream_id asc, occurrence asc, format asc,
            source asc, account_type asc, status asc, action asc, purchase_date asc, value_date asc, listed_date asc,
            direction asc, row_currency asc, balance asc, balance_direction asc, confidence asc, replaces_id asc,
            remittance asc, batch_key asc, as_of desc, claim_id desc, line desc
    ) as sorted
    group by
        external_id, booking_date, amount, description, stream_id, occurrence, format, source, account_type, status,
        action, purchase_date, value_date, listed_date, direction, row_currency, balance, balance_direction,
        confidence, replaces_id, remittance, batch_key
)

insert into source_rows as known (
    application_id,
    stream_id, external_id, booking_date, amount, description, occurrence, format, source, account_type, status,
    action, purchase_date, value_date, listed_date, direction, currency, balance, balance_direction,
    confidence, replaces_id, remittance, batch_key,
    first_seen_at, last_seen_at, claim_id, line_number, delivery_id, earlier_claim_ids, earlier_line_numbers
)
select
    %(application)s,
    stream_id, external_id, booking_date, amount, description, occurrence, format, source, account_type, status,
    action, purchase_date, value_date, listed_date, direction, row_currency, balance, balance_direction,
    confidence, replaces_id, remittance, batch_key,
    first_seen_at, last_seen_at, claim_ids[1], line_numbers[1], delivery_ids[1],
    nullif(claim_ids[2:], '{}'), nullif(line_numbers[2:], '{}')
from versions
