{{ config(materialized='per_application', meta={'key': ['claim_id'], 'only_with': 'int_suspect_rows'}) }}

-- One row per statement whose balances call for one more debit of a run, although all that the others show are lined up
-- with its own. Each side has then missed one, so the two rows with the oddest gap are two payments.
with pairs as not materialized (
    select
        application_id,
        suspect_rows.claim_id,
        same_day.pair_id,
        same_day.match_date,
        bool_or(suspect_rows.is_own) as is_own
    from {{ ref('bankdedup', 'int_suspect_rows') }} as suspect_rows
    inner join {{ ref('bankdedup', 'int_rows_paired_same_day') }} as same_day using (application_id, transaction_id)
    where
        suspect_rows.amount = suspect_rows.difference and suspect_rows.amount < 0
        and (suspect_rows.is_in_period or suspect_rows.is_own)
    group by application_id, suspect_rows.claim_id, same_day.pair_id, same_day.match_date
),

counterparts as (
    select
        application_id,
        unnest(array[pair_id, other_pair_id]) as pair_id,
        unnest(array[other_pair_id, pair_id]) as own_pair_id
    from {{ ref('bankdedup', 'int_islands_lined_up') }}
),

answered as (
    select
        others.application_id,
        others.claim_id,
        others.pair_id,
        {{ any_uuid('own.pair_id') }} as own_pair_id,
        min(own.match_date - others.match_date) as gap_days
    from pairs as others
    left join counterparts
        on others.application_id = counterparts.application_id and others.pair_id = counterparts.pair_id
    left join pairs as own
        on
            others.application_id = own.application_id and others.claim_id = own.claim_id
            and counterparts.own_pair_id = own.pair_id and own.is_own
    where not others.is_own
    group by others.application_id, others.claim_id, others.pair_id
),

measured as (
    select
        *,
        bool_and(own_pair_id is not null) over claim as are_all_answered,
        abs(gap_days - avg(gap_days) over claim) as oddness
    from answered
    window claim as (partition by application_id, claim_id)
)

select distinct on (application_id, claim_id)
    application_id,
    claim_id,
    array[pair_id, own_pair_id] as pair_ids
from measured
where are_all_answered and oddness > 0
order by application_id asc, claim_id asc, oddness desc, pair_id asc
