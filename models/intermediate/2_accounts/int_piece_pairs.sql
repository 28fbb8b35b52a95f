{{ config(materialized='per_application', meta={'key': ['piece_id', 'other_piece_id']}) }}

-- One row per pair of pieces that are compared, the earlier first, with what their names and a person's rules say.
-- Hundreds of files need not all meet: each is compared with its neighbours in time, and with the longest.
{% set rules = ref('bankdedup', 'stg_people__account_rules') -%}
with pieces as not materialized (
    select
        *,
        ltrim(account_digits, '0') as number,
        -- The words that tell one bank's name from another's.
        array_remove(regexp_split_to_array(regexp_replace(
            upper(institution collate "C"),
            '\m(THE|OF|BANK|BANKING|BANQUE|BANCO|CREDIT|UNION|FEDERAL|NATIONAL|FIRST|SAVINGS|TRUST|FINANCIAL'
            || '|CORP|INC|LTD|PLC|AG|SA|NA|\w)\M',
            '', 'g'
        ), '[^A-Z0-9]+'), '') as bank_words,
        row_number() over (partition by application_id order by lower(claimed_days), position) as place,
        row_number() over (
            partition by application_id order by right(account_digits, 4), layout, lower(claimed_days), position
        ) as place_among_alike,
        row_number() over (
            partition by application_id
            order by piece_id = label desc, upper(claimed_days) - lower(claimed_days) desc nulls last, position asc
        ) as length_rank
    from {{ ref('bankdedup', 'int_pieces') }}
),

-- A rule names a piece, or a label and so all of its pieces. A file that was moved obeys only its move.
ruled as (
    select distinct on (application_id, least(one.piece_id, other.piece_id), greatest(one.piece_id, other.piece_id))
        application_id,
        least(one.piece_id, other.piece_id) as lower_id,
        greatest(one.piece_id, other.piece_id) as higher_id,
        rules.rule
    from {{ rules }} as rules
    inner join {{ ref('bankdedup', 'int_pieces') }} as one using (application_id)
    inner join {{ ref('bankdedup', 'int_pieces') }} as other using (application_id)
    where
        rules.stream_id in (one.piece_id, one.label) and rules.other_stream_id in (other.piece_id, other.label)
        and (rules.rule = 'move' or not (one.is_moved or other.is_moved))
    order by
        application_id asc, least(one.piece_id, other.piece_id) asc, greatest(one.piece_id, other.piece_id) asc,
        rules.stream_id = one.piece_id desc, rules.other_stream_id = other.piece_id desc, rules.rule asc
)

select
    one.application_id,
    one.piece_id,
    other.piece_id as other_piece_id,
    ruled.rule,
    one.label = other.label as has_same_label,
    coalesce(one.source = other.source and one.layout is not distinct from other.layout, false) as has_same_layout,
    other.piece_id = any(one.neighbour_ids) as is_side_by_side,
    coalesce(one.currency != other.currency, false) as is_other_currency,
    coalesce(one.account_type != other.account_type, false) as is_other_type,
    coalesce(
        cardinality(one.bank_words) * cardinality(other.bank_words) > 0 and not one.bank_words && other.bank_words,
        false
    ) as is_other_bank,
    one.account_digits is null or other.account_digits is null as is_unnamed,
    one.is_full_number and other.is_full_number as has_full_numbers,
    -- A short id is a provider's only within one bank.
    coalesce(
        one.format = other.format and one.account_key = other.account_key
        and (length(one.account_key) >= {{ var('min_id_length') }} or one.institution = other.institution),
        false
    ) as has_same_key,
    coalesce(case
        when one.is_full_number and other.is_full_number
            then {{ holds_number('one.number', 'other.number') }} or {{ holds_number('other.number', 'one.number') }}
        else
            right(one.account_digits, length(other.account_digits))
            = right(other.account_digits, length(one.account_digits))
    end, false) as has_same_digits,
    range_merge(one.claimed_days) && daterange(
        lower(other.claimed_days) - {{ var('max_shift_days') }}, upper(other.claimed_days)
    ) and not isempty(other.claimed_days) as is_overlapping
from pieces as one
inner join pieces as other on one.application_id = other.application_id and one.place < other.place
left join ruled
    on
        one.application_id = ruled.application_id
        and least(one.piece_id, other.piece_id) = ruled.lower_id
        and greatest(one.piece_id, other.piece_id) = ruled.higher_id
where
    ruled.rule is not null
    or (
        not one.is_moved and not other.is_moved
        and least(
            other.place - one.place, abs(other.place_among_alike - one.place_among_alike),
            one.length_rank, other.length_rank
        ) <= {{ var('pieces_compared') }}
    )
    or other.piece_id = any(one.neighbour_ids)
