{{ config(materialized='per_application', meta={'key': ['piece_id']}) }}

-- One row per piece: what its claims say of the account, and what its rows show. A plain insert may have no claim.
with claims as (
    select
        application_id,
        claims.piece_id,
        min(claims.label) as label,
        bool_or(claims.is_moved) as is_moved,
        {% for column in [
            'source', 'format', 'layout', 'connection', 'account_key', 'account_digits', 'is_full_number',
            'account_name', 'account_type', 'institution', 'currency',
        ] -%}
        {{ newest('claims.' ~ column) }} as {{ column }},
        {% endfor -%}
        bool_and(claims.has_open_signs) as has_open_signs,
        min(claims.as_of) as first_as_of,
        max(claims.as_of) as last_as_of,
        range_agg(claims.claimed_days) filter (where claims.kind != 'notice') as claimed_days,
        range_agg(claims.complete_days) as complete_days,
        bool_and(balances.balance_status is not distinct from 'proven') as is_proven,
        bool_and(balances.balance_status is not distinct from 'suspect') as is_suspect,
        (array_agg(
            coalesce(balances.opening_balance, balances.closing_balance - balances.row_total)
            order by claims.first_date, claims.as_of, claim_id
        ))[1] as opening_balance,
        (array_agg(
            balances.closing_balance order by claims.last_date desc nulls last, claims.as_of desc, claim_id asc
        ))[1] as closing_balance
    from {{ ref('bankdedup', 'int_claims_dated') }} as claims
    left join {{ ref('bankdedup', 'int_claims_balanced') }} as balances using (application_id, claim_id)
    group by application_id, claims.piece_id
),

days as (
    select
        application_id,
        piece_id,
        listed_date,
        min(source) as source,
        min(account_type) as account_type,
        min(currency) as currency,
        min(first_seen_at) as first_seen_at,
        bool_or(is_posted) as is_active,
        sum(abs(amount)) filter (where is_posted and is_newest_listing) as gross_amount,
        count(*) filter (where is_newest_listing) as version_count,
        count(*) filter (where is_newest_listing and amount < 0) as debit_count,
        bool_and(is_dated_by_purchase) as is_dated_by_purchase,
        sum(count(*)) over (piece order by listed_date)
        <= least({{ var('max_straggler_share') }} * sum(count(*)) over piece, {{ var('max_stragglers') }}) as is_early
    from {{ ref('bankdedup', 'int_piece_rows') }}
    group by application_id, piece_id, listed_date
    window piece as (partition by application_id, piece_id)
),

activity as (
    select
        application_id,
        piece_id,
        min(source) as source,
        min(account_type) as account_type,
        mode() within group (order by nullif(currency, 'XXX')) as currency,
        min(first_seen_at) as first_seen_at,
        sum(gross_amount) as gross_amount,
        sum(version_count) as version_count,
        sum(debit_count) as debit_count,
        bool_and(is_dated_by_purchase) as is_dated_by_purchase,
        min(listed_date) filter (where not is_early) as bulk_first_date,
        range_agg(daterange(listed_date, listed_date, '[]')) filter (where is_active) as active_days
    from days
    group by application_id, piece_id
),

-- Texts of one layout start alike for one payee. Only a snapshot that is placed on its own needs them.
payees as (
    select
        application_id,
        piece_id,
        (array_agg(text_start order by row_count desc, text_start asc))[1:{{ var('payees_compared') }}] as payees
    from (
        select
            application_id,
            piece_id,
            rtrim(text_start, ' #*0123456789') as text_start,
            count(*) as row_count
        from {{ ref('bankdedup', 'int_piece_rows') }}
        where piece_id like '%~%' and text_start is not null
        group by application_id, piece_id, rtrim(text_start, ' #*0123456789')
    ) as counted
    group by application_id, piece_id
),

-- The pieces that one login has listed beside each.
neighbours as (
    select
        application_id,
        one.piece_id,
        array_agg(distinct other.piece_id) as neighbour_ids
    from {{ ref('bankdedup', 'int_claims_dated') }} as one
    inner join {{ ref('bankdedup', 'int_claims_dated') }} as other using (application_id, listing)
    where one.label != other.label
    group by application_id, one.piece_id
),

pieces as (
    select
        application_id,
        piece_id,
        coalesce(claims.label, piece_id) as label,
        coalesce(claims.is_moved, false) as is_moved,
        coalesce(claims.source, activity.source) as source,
        coalesce(claims.format, activity.source) as format,
        claims.layout,
        claims.connection,
        claims.account_key,
        claims.account_digits,
        coalesce(claims.is_full_number, false) as is_full_number,
        claims.account_name,
        coalesce(claims.account_type, activity.account_type) as account_type,
        claims.institution,
        coalesce(claims.currency, activity.currency) as currency,
        coalesce(claims.has_open_signs, false) as has_open_signs,
        coalesce(claims.first_as_of, activity.first_seen_at) as first_as_of,
        coalesce(claims.last_as_of, activity.first_seen_at) as last_as_of,
        coalesce(claims.claimed_days, multirange(range_merge(activity.active_days)), '{}') as claimed_days,
        coalesce(claims.complete_days, multirange(range_merge(activity.active_days)), '{}') as complete_days,
        coalesce(activity.active_days, '{}') as active_days,
        coalesce(claims.is_proven, false) as is_proven,
        coalesce(claims.is_suspect, false) as is_suspect,
        claims.opening_balance,
        claims.closing_balance,
        activity.piece_id is not null as has_rows,
        coalesce(activity.version_count, 0) as version_count,
        coalesce(activity.debit_count, 0) as debit_count,
        coalesce(activity.gross_amount, 0) as gross_amount,
        activity.is_dated_by_purchase,
        activity.bulk_first_date
    from claims
    full join activity using (application_id, piece_id)
)

select
    pieces.*,
    -- An export with no balances may be cut by posting and dated by purchase. Its first rows then straggle back into
    -- days that it does not have in full, and on which they had not yet posted.
    coalesce(formats.is_table and not pieces.is_proven, false) as may_straggle,
    -- Rows a month. A few are added, since the luck of one or two says little.
    5 + 30.0 * pieces.version_count / greatest({{ day_count('pieces.claimed_days') }}, 30) as pace,
    coalesce(payees.payees, '{}') as payees,
    coalesce(neighbours.neighbour_ids, '{}') as neighbour_ids,
    cast(row_number() over (
        partition by application_id order by pieces.is_moved, pieces.first_as_of, pieces.label, piece_id
    ) as integer) as position
from pieces
left join payees using (application_id, piece_id)
left join neighbours using (application_id, piece_id)
left join {{ ref('bankdedup', 'source_formats') }} as formats using (format)
-- An empty response that names no account describes none.
where pieces.has_rows or formats.is_table or coalesce(pieces.account_key, pieces.account_digits) is not null
