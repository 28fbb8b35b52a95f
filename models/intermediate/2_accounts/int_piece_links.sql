{{ config(
    materialized='per_application',
    meta={'key': ['piece_id', 'other_piece_id'], 'only_with': 'int_piece_pairs'},
) }}

-- One row per pair of pieces about which there is something to say: why they are one account, or why they are not.
{% set least_amounts = var('min_shared_amounts') -%}
with evidence as not materialized (
    select
        *,
        common_count > 0
        and common_count >= {{ var('min_shared_row_share') }} * (common_count + fewer_missing_count)
        and common_count >= {{ var('min_shared_row_share_of_more') }} * fewer_compared_count as do_rows_agree
    from {{ ref('bankdedup', 'int_piece_evidence') }}
),

-- A quiet account's monthly statements each share little with a feed, so a label's pieces are counted together.
-- Different amounts are counted, since two accounts may pay the same fee every month.
amounts as (
    select
        application_id,
        least(label, other_label) as lower_label,
        greatest(label, other_label) as higher_label,
        count(distinct abs(amount)) as amount_count
    from evidence
    cross join unnest(common_amounts) as amount
    where do_rows_agree
    group by application_id, least(label, other_label), greatest(label, other_label)
),

weighed as (
    select
        evidence.*,
        amounts.amount_count,
        do_rows_agree and amounts.amount_count >= case
            when is_other_bank or (has_full_numbers and not has_same_digits) then {{ least_amounts.other_number }}
            when has_same_digits then {{ least_amounts.same_digits }}
            -- Or with the same dates and texts, although some other row differs.
            when is_unnamed and identical_count >= more_compared_count then {{ least_amounts.same_digits }}
            when is_unnamed and same_text_count >= common_count + more_missing_count
                then {{ least_amounts.same_digits }}
            when is_unnamed then {{ least_amounts.unnamed }}
            else {{ least_amounts.other_digits }}
        end
        -- One may show only a part of the account, such as one cardholder's rows.
        and (
            common_count >= {{ var('min_shared_row_share_of_more') }} * (common_count + more_missing_count)
            or common_count >= {{ least_amounts.other_number }}
        ) as is_overwhelming,
        not has_suspect and (
            -- Each has rows that the other lacks, or one has many that a statement lacks although it adds up.
            (
                (
                    fewer_missing_count >= {{ var('min_contradicting_rows') }}
                    or disproved_count >= {{ var('min_disproved_rows') }}
                )
                and {{ is_most('greatest(fewer_missing_count, disproved_count)', 'common_count') }}
            )
            -- Two chains of balances each add up over the same days.
            or (
                has_own_balances and not carries_balance_on and (has_same_days or more_missing_count > common_count + 1)
            )
        ) as is_contradicted
    from evidence
    left join amounts
        on
            evidence.application_id = amounts.application_id
            and least(evidence.label, evidence.other_label) = amounts.lower_label
            and greatest(evidence.label, evidence.other_label) = amounts.higher_label
),

judged as (
    select
        *,
        case
            when rule in ('link', 'move') then 'person'
            when rule = 'separate' then 'separated'
            when is_side_by_side or is_other_currency then 'distinct'
            when has_same_key or (has_same_digits and has_full_numbers) then 'number'
            -- A round balance can recur by chance.
            when
                carries_balance_on and not is_other_type and not is_contradicted
                and (has_same_label or closing_balance % 10 != 0)
                then 'balance'
            when is_overwhelming and common_count >= {{ var('min_contradicting_rows') }} then 'rows'
            -- All the rows of their common days agree, however few they are.
            when has_same_totals and (is_unnamed or has_same_digits) and not (is_other_type or is_contradicted)
                then 'rows'
            when
                do_rows_agree and not is_other_type and not is_contradicted
                and (same_balance_count > 0 or same_id_count > case when has_full_numbers then 1 else 0 end)
                then 'rare_row'
            when (is_overwhelming or (do_rows_agree and is_unnamed and has_same_reference)) and not is_contradicted
                then 'few_rows'
            when is_contradicted and has_own_balances and disproved_count >= {{ var('min_disproved_rows') }}
                then 'two_chains'
            when is_contradicted then 'other_rows'
            when is_other_bank then 'other_bank'
            when has_same_label then 'label'
            when has_same_digits and not is_other_type then 'last_digits'
            when is_other_type or not is_unnamed then 'other_name'
            when has_own_balances and gap_days <= 0 then 'other_balance'
            -- An export that is dated by purchase reaches a few days back into the one before, without their rows.
            when
                shared_payee_share >= {{ var('min_shared_payee_share') }} and not is_other_pace and (
                    more_missing_count <= common_count
                    or (fewer_missing_count = 0 and gap_days >= -{{ var('max_shift_days') }})
                )
                then 'layout'
        end as reason
    from weighed
)

select
    application_id,
    piece_id,
    other_piece_id,
    position,
    other_position,
    reason,
    -- A link is made unless it would join two pieces with an objection at least as strong.
    case
        when reason = 'person' then 5
        when reason in ('number', 'balance', 'rows', 'rare_row', 'separated', 'distinct', 'two_chains') then 4
        when reason in ('few_rows', 'other_rows') then 3
        when reason in ('label', 'last_digits', 'other_bank') then 2
        else 1
    end as strength,
    reason in ('person', 'number', 'balance', 'rows', 'rare_row', 'few_rows', 'label', 'last_digits', 'layout')
        as is_link,
    common_count,
    is_other_pace,
    shared_payee_share,
    gap_days,
    -- If these two end up as two accounts, a person should look.
    coalesce(reason not in ('separated', 'distinct'), true) and (
        (
            common_count > 0 and common_count >= {{ var('min_suggestive_row_share') }} * more_compared_count
            and coalesce(amount_count, 1) >= case when is_unnamed then 1 else {{ least_amounts.unnamed }} end
        )
        or (same_text_count > 1 and more_missing_count = 0 and amount_count > 1)
        or (mirrored_count > 1 and same_balance_count > 1)
        or (has_same_digits and not is_other_bank and reason in ('last_digits', 'other_rows', 'two_chains')) is true
    ) as is_doubtful_apart,
    mirrored_count > 1 and {{ is_most('mirrored_count', 'shared_count') }}
    and mirrored_count >= {{ var('min_suggestive_row_share') }} * fewer_compared_count as is_mirrored,
    shared_count > 1 and {{ is_most('shared_count', 'mirrored_count') }} as has_same_signs,
    -- On these days, the other piece holds only what this one does not.
    case
        when (opens_on_closing_balance and gap_days = -1) or is_continued_by_other_rows
            then nullif(common_days, 'empty')
    end as continued_days
from judged
where reason is not null or common_count > 0 or mirrored_count > 0
