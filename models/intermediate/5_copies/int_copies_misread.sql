{{ config(materialized='per_application', meta={'key': ['transaction_id'], 'only_with': 'int_suspect_rows'}) }}

-- One row per row of a suspect statement that is a misreading of another row.
with own_rows as not materialized (
    select * from {{ ref('bankdedup', 'int_suspect_rows') }}
    where is_own
),

other_rows as not materialized (
    select * from {{ ref('bankdedup', 'int_suspect_rows') }}
    where not is_own
),

-- Putting the other's amount in its place would make the statement add up.
explaining as (
    select
        misread.application_id,
        misread.transaction_id,
        misread.claim_id,
        other.transaction_id as original_id,
        case when other.is_unanswered then 1 else 2 end as evidence_rank,
        abs(misread.posted_date - other.posted_date) as distance_days
    from own_rows as misread
    inner join other_rows as other
        on
            misread.application_id = other.application_id
            and misread.claim_id = other.claim_id
            and misread.amount + misread.difference = other.amount
    where
        abs(misread.posted_date - other.posted_date) <= {{ var('max_shift_days') }}
        and (other.is_in_period or other.stream_id != misread.stream_id)
        and case
            when misread.is_unanswered and other.is_unanswered then true
            when misread.is_unanswered or other.is_unanswered
                then
                    {{ payee_key('misread.description') }} = {{ payee_key('other.description') }}
                    or misread.confidence < {{ var('min_sure_confidence') }}
        end
),

-- With several faults, no one row explains the difference. An unanswered row is then one that differs from it in one
-- digit, if that is unanswered too, or is of a run to the same payee while the reader was unsure.
blanked as not materialized (
    select
        *,
        overlay(
            cast(round(amount, 2) as text) placing '?' from generate_series(1, length(cast(round(amount, 2) as text)))
        ) as pattern
    from {{ ref('bankdedup', 'int_suspect_rows') }}
    where is_in_period and (is_unanswered or not is_own)
),

resembling as (
    select
        misread.application_id,
        misread.transaction_id,
        misread.claim_id,
        other.transaction_id as original_id,
        case when other.is_unanswered then 3 else 4 end as evidence_rank,
        abs(misread.posted_date - other.posted_date) as distance_days
    from blanked as misread
    inner join blanked as other
        on
            misread.application_id = other.application_id
            and misread.claim_id = other.claim_id
            and misread.pattern = other.pattern
    where
        misread.is_own and not other.is_own and misread.confidence is not null
        and abs(misread.posted_date - other.posted_date) <= {{ var('max_shift_days') }}
        and case
            when {{ payee_key('misread.description') }} = {{ payee_key('other.description') }}
                then other.is_unanswered or misread.confidence < {{ var('min_sure_confidence') }}
            -- Another reading of the statement would have the same text.
            when other.stream_id = misread.stream_id then false
            else other.is_unanswered and misread.posted_date = other.posted_date
        end
),

-- A line that a document reader took twice, at a page break for example, is the whole difference.
read_twice as (
    select
        application_id,
        transaction_id,
        claim_id,
        lag(transaction_id) over (
            partition by application_id, claim_id, posted_date, description order by line_number
        ) as original_id,
        count(*) over (partition by application_id, claim_id) as suspect_count
    from own_rows
    where amount = -difference and confidence is not null
)

select distinct on (application_id, transaction_id)
    application_id,
    transaction_id,
    claim_id,
    original_id
from (
    select * from explaining
    union all
    select * from resembling
    union all
    select
        application_id,
        transaction_id,
        claim_id,
        original_id,
        5 as evidence_rank,
        0 as distance_days
    from read_twice
    where original_id is not null and suspect_count = 2
) as candidates
order by application_id, transaction_id, evidence_rank, distance_days, original_id
