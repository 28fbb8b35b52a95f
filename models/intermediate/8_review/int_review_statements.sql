-- One row per statement that a person should look at: it does not add up, contradicts the one before it, or was edited.
with claims as not materialized (
    select
        claims.*,
        streams.account_id,
        streams.currency,
        streams.gross_amount * claims.row_count / nullif(streams.version_count, 0) as gross_amount,
        -- A reading that adds up makes a bad reading of the same period harmless.
        streams.proven_days @> claims.claimed_days and not isempty(claims.claimed_days) as has_better_reading
    from {{ ref('bankdedup', 'int_claims') }} as claims
    inner join {{ ref('bankdedup', 'int_streams') }} as streams
        on claims.application_id = streams.application_id and claims.stream_id = streams.stream_id
    where not streams.is_excluded
),

misread as (
    select
        application_id,
        claim_id,
        array_agg(transaction_id order by transaction_id) as transaction_ids
    from {{ ref('bankdedup', 'int_copies_misread') }}
    group by application_id, claim_id
),

-- Streams with rows that an overlapping statement lacks, although both add up.
rivalled as (
    select distinct
        application_id,
        unlisted.stream_id
    from {{ ref('bankdedup', 'int_unlisted_versions') }} as unlisted
    inner join {{ ref('bankdedup', 'int_version_statuses') }} as statuses using (application_id, fingerprint)
    where unlisted.absence_reason is null and not statuses.is_superseded
),

sequenced as (
    select
        *,
        case
            when lag(last_date) over statements = first_date - 1 and last_date > first_date
                then opening_balance - lag(closing_balance) over statements
            when lag(claimed_days) over statements = claimed_days and last_date > first_date
                then closing_balance - lag(closing_balance) over statements
            when lag(last_date) over statements > first_date and rivalled.stream_id is not null
                then closing_balance - lag(closing_balance) over statements
        end as jump
    from claims
    left join rivalled using (application_id, stream_id)
    where difference = 0 and not is_interim
    window statements as (partition by application_id, stream_id order by first_date, last_date, as_of, claim_id)
)

select
    claims.application_id,
    'suspect_statement' as kind,
    cast(claims.claim_id as text) as subject,
    claims.account_id,
    claims.stream_id,
    claims.delivery_id,
    claims.first_date,
    claims.last_date,
    coalesce(abs(nullif(claims.difference, 0)), round(claims.gross_amount, 2), 0) as amount_at_stake,
    claims.currency,
    coalesce(misread.transaction_ids, '{}') as transaction_ids,
    case
        when claims.difference != 0 then 'Its rows miss its closing balance by ' || claims.difference || '.'
        when claims.fault is not null then 'It is suspect: ' || claims.fault || '.'
        else 'Its running balances do not follow from its rows.'
    end || case
        when misread.claim_id is not null then ' Another source shows the misread row, and stands for it.' else ''
    end as detail
from claims
left join misread on claims.application_id = misread.application_id and claims.claim_id = misread.claim_id
where claims.balance_status = 'suspect' and not claims.has_better_reading
union all
select
    application_id,
    'statements_disagree' as kind,
    cast(claim_id as text) as subject,
    account_id,
    stream_id,
    delivery_id,
    first_date,
    last_date,
    abs(jump) as amount_at_stake,
    currency,
    '{}' as transaction_ids,
    'It adds up, but its balance is ' || jump || ' away from that of the statement before it. '
    || 'If it is of another account, move it there.' as detail
from sequenced
where jump != 0
union all
-- Whoever changes one figure can mend the balances too, so the whole statement is at stake.
select
    claims.application_id,
    'edited_statement' as kind,
    cast(claims.claim_id as text) as subject,
    claims.account_id,
    claims.stream_id,
    claims.delivery_id,
    claims.first_date,
    claims.last_date,
    coalesce(round(claims.gross_amount, 2), 0) as amount_at_stake,
    claims.currency,
    '{}' as transaction_ids,
    'It shows signs of editing: ' || stated.edits || '. Ask for the bank''s own copy.' as detail
from claims
inner join {{ ref('bankdedup', 'stg_deliveries__claims') }} as stated
    on claims.application_id = stated.application_id and claims.claim_id = stated.claim_id
where stated.edits is not null
