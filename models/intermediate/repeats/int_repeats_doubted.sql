-- One row per member of a set of equal rows, with the member that it may be a copy of, and why.
-- The lowest ids are kept, so that references to them stay good.
with members as (
    select
        repeated.*,
        sets.row_count,
        sets.generations,
        sets.verdict,
        claims.kind,
        claims.row_count as claim_row_count,
        -- Balances settle it: a delivery that adds up holds no copies.
        coalesce(claims.balance_status = 'proven', false) as is_proven
    from {{ ref('bankdedup', 'int_equal_rows_rated') }} as sets
    inner join {{ ref('bankdedup', 'int_repeated_rows') }} as repeated
        on
            sets.application_id = repeated.application_id
            and sets.stream_id = repeated.stream_id
            and sets.posted_date = repeated.posted_date
            and sets.amount = repeated.amount
            and sets.description = repeated.description
    left join {{ ref('bankdedup', 'int_claims') }} as claims
        on repeated.application_id = claims.application_id and repeated.claim_id = claims.claim_id
    -- Any other equal rows are real repeats.
    where sets.generations > 1 or sets.has_batches or sets.lowest_id is not null or sets.verdict != 'keep'
),

numbered as (
    select
        *,
        row_number() over (
            partition by application_id, stream_id, posted_date, amount, description
            order by id_sequence, first_seen_at, batch_key, line_number, transaction_id
        ) as position,
        row_number() over (
            partition by application_id, stream_id, posted_date, amount, description, batch_key
            order by line_number, transaction_id
        ) as position_in_batch,
        -- A later report that repeats the whole of an earlier one is that report again, grown or resent.
        count(*) over (partition by application_id, stream_id, batch_key) = claim_row_count
        and (claim_row_count > 1 or kind = 'snapshot') as is_batch_repeated
    from members
),

originals as (
    select
        *,
        first_value(transaction_id) over (same_set order by position) as first_id,
        first_value(transaction_id) over generation as twin_id,
        first_value(transaction_id) over batches as batch_twin_id,
        first_value(is_batch_repeated) over batches as is_resent,
        -- Rows that were stored together have ids within this of each other.
        id_sequence - lag(id_sequence) over (same_set order by position) <= 10 as is_near_id
    from numbered
    window
        same_set as (partition by application_id, stream_id, posted_date, amount, description),
        generation as (
            partition by
                application_id, stream_id, posted_date, amount, description,
                (position - 1) % cast(ceil(1.0 * row_count / generations) as bigint)
            order by position
        ),
        batches as (
            partition by
                application_id, stream_id, posted_date, amount, description, batch_key is null, position_in_batch
            order by position
        )
)

select
    application_id,
    transaction_id,
    verdict,
    coalesce(is_near_id, false) as is_near_id,
    case
        when twin_id != transaction_id then twin_id
        when batch_key is not null then nullif(batch_twin_id, transaction_id)
    end as twin_id,
    first_id,
    case
        when twin_id != transaction_id then 'reconsent_twin'
        when batch_twin_id != transaction_id and is_resent then 'resent'
        when batch_twin_id != transaction_id or (generations = 1 and not is_near_id) then 'doubtful_repeat'
    end as doubt
from originals
where position > 1 and not is_proven
