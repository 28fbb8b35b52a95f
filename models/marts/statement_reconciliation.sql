-- One row per claim with balances: whether it adds up, whether the ledger ties to it, and whether it continues.
with payments as (
    select
        application_id,
        account_id,
        currency,
        {{ any_uuid('transaction_id', filter='is_first_choice') }} as kept_id,
        sum(amount) filter (where is_first_choice and status = 'posted') as kept_amount,
        min(listed_date) filter (where is_first_choice) as kept_date,
        array_agg(stream_id order by is_copy, transaction_id) as stream_ids,
        array_agg(listed_date order by is_copy, transaction_id) as listed_dates,
        array_agg(amount order by is_copy, transaction_id) as amounts,
        array_agg(transaction_id order by is_copy, transaction_id) as transaction_ids
    from {{ ref('bankdedup', 'int_rows_matched') }}
    where status = 'posted' or removal_reason = 'excluded'
    group by application_id, account_id, currency, payment_id
),

placed as (
    select
        payments.*,
        streams.stream_id,
        array_position(payments.stream_ids, streams.stream_id) as own_position
    from payments
    inner join {{ ref('bankdedup', 'int_streams') }} as streams
        on
            payments.application_id = streams.application_id
            and payments.account_id = streams.account_id
            and payments.currency = streams.currency
    where not isempty(streams.proven_days) or streams.suspect_claim_ids is not null
),

-- The ledger's total, with each payment on the day that this stream gives it, and the rows on which the two differ.
ledger_days as (
    select
        application_id,
        stream_id,
        coalesce(listed_dates[own_position], kept_date) as day,
        sum(kept_amount) as ledger_total,
        jsonb_agg(coalesce(transaction_ids[own_position], kept_id))
        filter (where amounts[own_position] is distinct from kept_amount) as differing_ids
    from placed
    group by application_id, stream_id, coalesce(listed_dates[own_position], kept_date)
),

statements as (
    select
        claims.application_id,
        streams.account_id,
        claims.stream_id,
        claims.delivery_id,
        claims.claim_id,
        streams.source,
        streams.currency,
        claims.first_date,
        claims.last_date,
        claims.claimed_days,
        claims.balance_status,
        claims.fault,
        streams.amount_sign
        * coalesce(claims.opening_balance, claims.closing_balance - claims.row_total) as opening_balance,
        streams.amount_sign * claims.closing_balance as closing_balance,
        streams.amount_sign * claims.row_total as row_total,
        streams.amount_sign * claims.difference as difference,
        streams.amount_sign * last_value(claims.closing_balance) over earlier as previous_closing_balance,
        last_value(claims.last_date) over earlier as previous_last_date
    from {{ ref('bankdedup', 'int_claims') }} as claims
    inner join {{ ref('bankdedup', 'int_streams') }} as streams
        on claims.application_id = streams.application_id and claims.stream_id = streams.stream_id
    where claims.balance_status != 'unverified' and not claims.is_interim
    window earlier as (
        partition by claims.application_id, claims.stream_id
        order by claims.first_date
        range between unbounded preceding and interval '1 day' preceding
    )
),

-- A statement with no dates still has a row.
statement_days as (
    select
        *,
        lower(claimed_days) + generate_series(0, coalesce(upper(claimed_days) - lower(claimed_days) - 1, 0)) as day
    from statements
),

tied as (
    select
        days.application_id,
        days.account_id,
        days.stream_id,
        days.delivery_id,
        days.claim_id,
        days.source,
        days.currency,
        days.first_date,
        days.last_date,
        days.balance_status,
        days.fault,
        days.opening_balance,
        days.closing_balance,
        days.row_total,
        days.difference,
        days.previous_closing_balance,
        days.previous_last_date,
        coalesce(sum(ledger.ledger_total) over statement, 0) as ledger_total,
        jsonb_agg(ledger.differing_ids) filter (where ledger.differing_ids is not null) over statement as differing_ids,
        row_number() over statement as day_number
    from statement_days as days
    left join ledger_days as ledger
        on days.application_id = ledger.application_id and days.stream_id = ledger.stream_id and days.day = ledger.day
    window statement as (partition by days.application_id, days.claim_id)
)

select
    application_id,
    account_id,
    stream_id,
    delivery_id,
    source,
    first_date as period_start,
    last_date as period_end,
    currency,
    opening_balance,
    closing_balance,
    row_total,
    balance_status = 'proven' as adds_up,
    coalesce(difference, case when balance_status = 'proven' then 0 end) as difference,
    fault,
    ledger_total,
    closing_balance - opening_balance = ledger_total as ledger_ties,
    closing_balance - opening_balance - ledger_total as ledger_difference,
    case
        when previous_last_date < first_date then opening_balance = previous_closing_balance
    end as continues_previous,
    case when previous_last_date < first_date then first_date - previous_last_date - 1 end as days_since_previous,
    array(
        select cast(ids.id #>> '{}' as uuid) from jsonb_path_query(tied.differing_ids, '$[*][*]') as ids (id)
        order by ids.id #>> '{}'
    ) as explaining_transaction_ids
from tied
where day_number = 1
