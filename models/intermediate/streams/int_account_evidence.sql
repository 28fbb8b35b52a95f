-- One row per pair of streams, with what speaks for and against their being one account.
with streams as not materialized (
    select
        *,
        ltrim(account_digits, '0') as number,
        -- The words that tell one bank's name from another's.
        array_remove(regexp_split_to_array(regexp_replace(
            upper(institution collate "C"),
            '\m(THE|OF|BANK|BANKING|BANQUE|BANCO|CREDIT|UNION|FEDERAL|NATIONAL|FIRST|SAVINGS|TRUST|FINANCIAL'
            || '|CORP|INC|LTD|PLC|AG|SA|NA|\w)\M',
            '', 'g'
        ), '[^A-Z0-9]+'), '') as bank_words
    from {{ ref('bankdedup', 'int_streams_described') }}
),

pairs as (
    select
        one.application_id,
        one.stream_id,
        other.stream_id as other_stream_id,
        rules.rule,
        one.delivery_ids && other.delivery_ids as is_side_by_side,
        coalesce(one.currency != other.currency, false) as is_other_currency,
        coalesce(one.account_type != other.account_type, false) as is_other_type,
        coalesce(
            cardinality(one.bank_words) * cardinality(other.bank_words) > 0 and not one.bank_words && other.bank_words,
            false
        ) as is_other_bank,
        one.account_digits is null or other.account_digits is null as is_unnamed,
        one.is_full_number and other.is_full_number as has_full_numbers,
        -- An IBAN ends in the account's number.
        coalesce(case
            when one.is_full_number and other.is_full_number
                then right(one.number, length(other.number)) = right(other.number, length(one.number))
                    and least(length(one.number), length(other.number)) >= least(length(one.number), 5)
            else
                right(one.account_digits, length(other.account_digits))
                = right(other.account_digits, length(one.account_digits))
        end, false) as has_same_digits,
        least(coalesce(forth.compared_count, 0), coalesce(back.compared_count, 0)) as fewer_count,
        coalesce(greatest(forth.compared_count, back.compared_count), 0) as more_count,
        coalesce(least(forth.shared_count, back.shared_count), 0) as shared_count,
        coalesce(least(forth.mirrored_count, back.mirrored_count), 0) as mirrored_count
    from streams as one
    inner join streams as other on one.application_id = other.application_id and one.stream_id < other.stream_id
    left join {{ ref('bankdedup', 'int_stream_overlaps') }} as forth
        on
            one.application_id = forth.application_id
            and one.stream_id = forth.stream_id
            and other.stream_id = forth.other_stream_id
    left join {{ ref('bankdedup', 'int_stream_overlaps') }} as back
        on
            one.application_id = back.application_id
            and other.stream_id = back.stream_id
            and one.stream_id = back.other_stream_id
    left join {{ ref('bankdedup', 'stg_people__account_rules') }} as rules
        on
            one.application_id = rules.application_id
            and one.stream_id = rules.stream_id
            and other.stream_id = rules.other_stream_id
)

select
    *,
    -- Transfers mirror each other between two accounts, so mirrored rows count only where the numbers allow one.
    greatest(
        shared_count, case when (has_same_digits or is_unnamed) and not is_other_type then mirrored_count end
    ) as common_count
from pairs
