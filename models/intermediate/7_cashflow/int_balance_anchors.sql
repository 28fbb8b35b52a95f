-- One row per balance that a delivery vouches for at the end of a day, less the rows that a person took out of it.
-- A run is a stream's statements for as long as none opens with another balance than the day before closed with.
with steps as not materialized (
    select
        *,
        balance_status = 'proven' and not is_interim and closing_balance is not null as is_proven,
        lag(last_date) over in_order = first_date - 1 and lag(closing_balance) over in_order != opening_balance
        as starts_run
    from {{ ref('bankdedup', 'int_claims') }}
    window in_order as (partition by application_id, stream_id order by first_date, last_date, as_of, claim_id)
),

claims as not materialized (
    select
        *,
        count(*) filter (where starts_run) over (partition by application_id, stream_id order by first_date) as run
    from steps
),

-- A claim that adds up gives each day's balance by its own rows. The ledger's may be dated a day or two apart.
proven_rows as (
    select
        claims.application_id,
        claims.claim_id,
        -- A row that is dated outside its delivery's period was posted within it.
        least(greatest(claim_rows.listed_date, claims.first_date), claims.last_date) as day,
        claim_rows.amount,
        claim_rows.balance
    from {{ ref('bankdedup', 'int_claim_rows') }} as claim_rows
    inner join claims on claim_rows.application_id = claims.application_id and claim_rows.claim_id = claims.claim_id
    where claims.is_proven and claim_rows.status = 'posted'
    union all
    select
        application_id,
        claim_id,
        {{ each_day(days_between('first_date', 'last_date')) }} as day,
        0 as amount,
        null as balance
    from claims
    where is_proven
),

proven_days as (
    select
        application_id,
        claim_id,
        day,
        sum(amount) - sum(sum(amount)) over (partition by application_id, claim_id order by day desc) as to_closing,
        array_agg(balance) filter (where balance is not null) as running_balances
    from proven_rows
    group by application_id, claim_id, day
),

balances as (
    select
        claims.application_id,
        claims.stream_id,
        claims.run,
        claims.as_of,
        proven_days.day,
        claims.closing_balance + proven_days.to_closing as balance,
        proven_days.day = claims.last_date
        or (claims.closing_balance + proven_days.to_closing = any(proven_days.running_balances)) is true as is_stated,
        'proven' as anchor_kind
    from proven_days
    inner join claims on proven_days.application_id = claims.application_id and proven_days.claim_id = claims.claim_id
    union all
    select
        claims.application_id,
        claims.stream_id,
        claims.run,
        claims.as_of,
        stated.day,
        stated.balance,
        true as is_stated,
        stated.anchor_kind
    from claims
    cross join lateral (
        values
        (first_date - 1, opening_balance, 'opening', not is_interim and balance_status != 'suspect'),
        (last_date, closing_balance, 'closing', not is_interim and balance_status != 'suspect'),
        (last_date, closing_balance, 'suspect', not is_interim and balance_status = 'suspect'),
        (coalesce(current_balance_date, pull_date), current_balance, 'current', not has_failed)
    ) as stated (day, balance, anchor_kind, is_usable)
    where stated.is_usable and stated.day is not null and stated.balance is not null
),

-- A row that a person excluded, or merged into another of its own file, is in the balances of a claim that adds up.
-- In any other claim it is more likely a misreading or a feed's echo, which the bank's balance never held.
decided_rows as (
    select
        *,
        bool_or(copy_reason = 'decision') over payment and row_number() over payment > 1 as is_merged
    from {{ ref('bankdedup', 'int_rows_matched') }}
    where
        (status = 'posted' or removal_reason = 'excluded') and (application_id, payment_id) in (
            select
                decided.application_id,
                decided.payment_id
            from {{ ref('bankdedup', 'int_rows_matched') }} as decided
            where decided.copy_reason = 'decision' or decided.removal_reason = 'excluded'
        )
    window payment as (
        partition by application_id, payment_id, stream_id, delivery_id
        order by is_first_choice desc, transaction_id asc rows between unbounded preceding and unbounded following
    )
),

taken_out as (
    select distinct on (decided_rows.application_id, decided_rows.transaction_id)
        decided_rows.application_id,
        decided_rows.stream_id,
        claims.run,
        coalesce(decided_rows.listed_date, decided_rows.posted_date) as day,
        decided_rows.amount
    from decided_rows
    inner join claims
        on decided_rows.application_id = claims.application_id and decided_rows.stream_id = claims.stream_id
        and coalesce(decided_rows.listed_date, decided_rows.posted_date) between claims.first_date and claims.last_date
    where claims.is_proven and (decided_rows.removal_reason = 'excluded' or decided_rows.is_merged)
    order by decided_rows.application_id, decided_rows.transaction_id, claims.run
),

in_sequence as (
    select
        *,
        0 as amount
    from balances
    union all
    select
        application_id,
        stream_id,
        run,
        null as as_of,
        day,
        null as balance,
        null as is_stated,
        null as anchor_kind,
        amount
    from taken_out
),

corrected as (
    select
        *,
        sum(amount) over (partition by application_id, stream_id, run order by day) as taken_out_so_far
    from in_sequence
)

select
    corrected.application_id,
    streams.account_id,
    corrected.stream_id,
    corrected.as_of,
    corrected.day,
    -- A feed's current balance comes apart from its rows, so it is not inverted with them.
    corrected.balance
    * case when corrected.anchor_kind = 'current' and streams.is_feed then 1 else streams.amount_sign end
    - corrected.taken_out_so_far as balance,
    corrected.is_stated and corrected.taken_out_so_far = 0 as is_stated,
    corrected.anchor_kind,
    case corrected.anchor_kind when 'current' then 2 when 'suspect' then 3 else 1 end as trust_rank
from corrected
inner join {{ ref('bankdedup', 'int_streams') }} as streams
    on corrected.application_id = streams.application_id and corrected.stream_id = streams.stream_id
where
    corrected.anchor_kind is not null and not streams.is_excluded and streams.source != 'manual'
    -- A balance that was read long after the rows end says nothing about them.
    and (corrected.anchor_kind != 'current' or streams.covered_days && daterange(corrected.day - 1, corrected.day + 1))
