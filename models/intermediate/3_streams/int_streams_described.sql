{{ config(materialized='per_application', meta={'key': ['stream_id']}) }}

-- One row per stream: what its pieces say of the account, and the days that they claim.
with pieces as (
    select
        application_id,
        accounts.stream_id,
        accounts.account_id,
        {% for column in [
            'source', 'format', 'layout', 'connection', 'account_key', 'account_digits', 'account_name',
            'account_type', 'institution', 'currency',
        ] -%}
        {{ newest('pieces.' ~ column, 'pieces.last_as_of desc, piece_id asc') }} as {{ column }},
        {% endfor -%}
        -- What a person's rule about this stream names.
        case
            when bool_or(accounts.is_label_split) then array_agg(piece_id order by pieces.position)
            else array[accounts.stream_id]
        end as rule_names,
        bool_and(pieces.has_open_signs) as has_open_signs,
        bool_and(pieces.is_dated_by_purchase) as is_dated_by_purchase,
        min(pieces.first_as_of) as first_as_of,
        max(pieces.last_as_of) as last_as_of,
        sum(pieces.version_count) as version_count,
        sum(pieces.debit_count) as debit_count,
        sum(pieces.gross_amount) as gross_amount,
        range_agg(pieces.claimed_days) as claimed_days,
        range_agg(pieces.complete_days) as complete_days,
        range_agg(pieces.active_days) as active_days
    from {{ ref('bankdedup', 'int_pieces') }} as pieces
    inner join {{ ref('bankdedup', 'int_piece_accounts') }} as accounts using (application_id, piece_id)
    group by application_id, accounts.stream_id, accounts.account_id
),

claims as (
    select
        application_id,
        stream_id,
        range_agg(proven_days) as proven_days,
        bool_or(has_earlier_rows) as has_earlier_rows,
        bool_or(difference = 0) as has_proven_statement,
        array_agg(claim_id) filter (where balance_status = 'suspect') as suspect_claim_ids
    from {{ ref('bankdedup', 'int_claims') }}
    group by application_id, stream_id
)

select distinct on (pieces.application_id, pieces.stream_id)
    pieces.*,
    -- Files that name no account are each a stream, but those of one layout date their rows alike.
    case
        when coalesce(pieces.account_key, pieces.account_digits) is null and pieces.layout is not null
            then pieces.source || ' ' || pieces.layout
        else pieces.stream_id
    end as dating_key,
    coalesce(claims.proven_days, '{}') as proven_days,
    coalesce(claims.has_earlier_rows, false) as has_earlier_rows,
    coalesce(claims.has_proven_statement, false) as has_proven_statement,
    claims.suspect_claim_ids,
    {% for trait in ['is_feed', 'is_document', 'is_table', 'has_sure_signs', 'signs_need_type'] -%}
    coalesce(formats.{{ trait }}, false) as {{ trait }},
    {% endfor -%}
    roster.account is not null as is_excluded
from pieces
left join claims on pieces.application_id = claims.application_id and pieces.stream_id = claims.stream_id
left join {{ ref('bankdedup', 'source_formats') }} as formats on pieces.format = formats.format
left join {{ ref('bankdedup', 'stg_people__roster') }} as roster
    on
        pieces.application_id = roster.application_id
        and pieces.source = roster.source
        and roster.roster_status = 'excluded'
        and {{ names_account('roster.account', 'pieces') }}
