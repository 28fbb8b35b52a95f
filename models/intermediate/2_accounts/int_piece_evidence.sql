{{ config(
    materialized='per_application',
    meta={'key': ['piece_id', 'other_piece_id'], 'only_with': 'int_piece_pairs'},
) }}

-- One row per compared pair of pieces, with what their rows and balances say for and against one account.
with counted as (
    select
        pairs.*,
        one.label,
        other.label as other_label,
        one.position,
        other.position as other_position,
        coalesce(least(forth.shared_count, back.shared_count), 0) as shared_count,
        coalesce(least(forth.mirrored_count, back.mirrored_count), 0) as mirrored_count,
        least(coalesce(forth.compared_count, 0), coalesce(back.compared_count, 0)) as fewer_compared_count,
        coalesce(greatest(forth.compared_count, back.compared_count), 0) as more_compared_count,
        least(coalesce(forth.missing_count, 0), coalesce(back.missing_count, 0)) as fewer_missing_count,
        coalesce(greatest(forth.missing_count, back.missing_count), 0) as more_missing_count,
        greatest(
            case when other.is_proven then forth.missing_count end,
            case when one.is_proven then back.missing_count end,
            0
        ) as disproved_count,
        coalesce(forth.same_text_count, 0) as same_text_count,
        coalesce(forth.identical_count, 0) as identical_count,
        -- A reference follows `REF`, or is a long word of letters and digits.
        coalesce(
            coalesce(forth.shared_text, back.shared_text) ~* '\mref\M|\m(?=[a-z]*[0-9])(?=[0-9]*[a-z])[a-z0-9]{6}',
            false
        ) as has_same_reference,
        coalesce(forth.same_balance_count, 0) as same_balance_count,
        coalesce(forth.same_id_count, 0) as same_id_count,
        coalesce(forth.common_day_totals = back.common_day_totals, false) as has_same_totals,
        forth.shared_amounts,
        forth.mirrored_amounts,
        one.is_suspect or other.is_suspect as has_suspect,
        coalesce(one.account_type = 'credit_card' and other.account_type = 'credit_card', false) as are_cards,
        lower(other.claimed_days) - upper(one.claimed_days) as gap_days,
        one.claimed_days = other.claimed_days as has_same_days,
        greatest(one.pace / other.pace, other.pace / one.pace) > {{ var('max_pace_ratio') }} as is_other_pace,
        one.closing_balance,
        range_merge(one.claimed_days * other.claimed_days) as common_days,
        -- The later piece passes through the earlier one's closing balance, and goes on from there.
        coalesce(
            one.closing_balance != 0 and upper(other.claimed_days) > upper(one.claimed_days)
            and one.closing_balance
            in (other.opening_balance, other.opening_balance + back.total_before_its_end),
            false
        ) as carries_balance_on,
        coalesce(one.closing_balance = other.opening_balance and other.is_proven and one.is_proven, false)
            as opens_on_closing_balance,
        -- Two exports with no balances overlap, but have other rows there, save for a few that are equal by chance.
        coalesce(
            pairs.has_same_layout and one.may_straggle and other.may_straggle
            and upper(one.claimed_days) < upper(other.claimed_days) and forth.compared_count > 0
            and forth.compared_count + back.compared_count
            >= {{ var('min_contradicting_rows') }} + 4 * (forth.shared_count + forth.mirrored_count),
            false
        ) as is_continued_by_other_rows,
        one.is_proven and other.is_proven
        and abs(one.opening_balance) != abs(other.opening_balance)
        and abs(one.closing_balance) != abs(other.closing_balance) as has_own_balances,
        case
            when pairs.has_same_layout and (pairs.has_same_label or pairs.is_unnamed) then
                (select sum(cast(payee = any(other.payees) as integer)) from unnest(one.payees) as payee)
                / cast(greatest(cardinality(one.payees), cardinality(other.payees), 1) as numeric)
        end as shared_payee_share
    from {{ ref('bankdedup', 'int_piece_pairs') }} as pairs
    inner join {{ ref('bankdedup', 'int_pieces') }} as one
        on pairs.application_id = one.application_id and pairs.piece_id = one.piece_id
    inner join {{ ref('bankdedup', 'int_pieces') }} as other
        on pairs.application_id = other.application_id and pairs.other_piece_id = other.piece_id
    left join {{ ref('bankdedup', 'int_piece_overlaps') }} as forth
        on
            pairs.application_id = forth.application_id
            and pairs.piece_id = forth.piece_id
            and pairs.other_piece_id = forth.other_piece_id
    left join {{ ref('bankdedup', 'int_piece_overlaps') }} as back
        on
            pairs.application_id = back.application_id
            and pairs.other_piece_id = back.piece_id
            and pairs.piece_id = back.other_piece_id
),

-- Transfers mirror each other between two accounts. So one piece is taken for the other with its signs inverted only if
-- they share running balances, or are cards, which make no transfers to each other, or if the busier is mirrored too.
oriented as (
    select
        *,
        {{ is_most('mirrored_count', 'shared_count') }} and not is_other_type and case
            when same_balance_count > 1 then true
            when are_cards and has_same_digits then true
            when are_cards then not has_own_balances and {{ is_most('mirrored_count', 'fewer_missing_count') }}
            when mirrored_count < {{ var('min_shared_row_share_of_more') }} * more_compared_count then false
            when has_same_digits then true
            else is_unnamed and not has_own_balances and {{ is_most('mirrored_count', 'more_missing_count') }}
        end as is_inverted
    from counted
)

select
    application_id,
    piece_id,
    other_piece_id,
    label,
    other_label,
    position,
    other_position,
    rule,
    has_same_label,
    has_same_layout,
    has_same_key,
    has_same_digits,
    has_full_numbers,
    is_unnamed,
    is_side_by_side,
    is_other_currency,
    is_other_type,
    is_other_bank,
    is_inverted,
    case when is_inverted then mirrored_count else shared_count end as common_count,
    case when is_inverted then mirrored_amounts else shared_amounts end as common_amounts,
    fewer_missing_count + case when is_inverted then shared_count else mirrored_count end as fewer_missing_count,
    more_missing_count + case when is_inverted then shared_count else mirrored_count end as more_missing_count,
    disproved_count,
    fewer_compared_count,
    more_compared_count,
    shared_count,
    mirrored_count,
    same_text_count,
    identical_count,
    has_same_reference,
    same_balance_count,
    same_id_count,
    has_same_totals,
    has_suspect,
    has_same_days,
    is_other_pace,
    gap_days,
    common_days,
    closing_balance,
    carries_balance_on,
    opens_on_closing_balance,
    is_continued_by_other_rows,
    has_own_balances,
    shared_payee_share
from oriented
