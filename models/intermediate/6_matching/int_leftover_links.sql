{{ config(materialized='per_application', meta={'key': ['pair_id', 'original_id'], 'only_with': 'int_leftovers'}) }}

-- One row per two left-overs that could be one payment, although their dates or their amounts differ, and why.
-- It takes more than an amount to say so.
{% set has_same_payee -%}
    nullif({{ payee_key('one.description', letters=5) }}, '') = {{ payee_key('other.description', letters=5) }}
{%- endset -%}
with leftovers as not materialized (
    select
        leftovers.*,
        streams.last_as_of,
        streams.source,
        streams.is_feed,
        streams.is_dated_by_posting
    from {{ ref('bankdedup', 'int_leftovers') }} as leftovers
    inner join {{ ref('bankdedup', 'int_streams') }} as streams
        on leftovers.application_id = streams.application_id and leftovers.stream_ids[1] = streams.stream_id
),

lacked as not materialized (
    select * from leftovers
    where cardinality(lacking_stream_ids) > 0
),

apart as (
    select
        application_id,
        one.pair_id,
        other.pair_id as other_pair_id,
        (one.first_date, one.pair_id) < (other.first_date, other.pair_id) as is_earlier,
        abs(one.first_date - other.first_date) as distance_days,
        one.stream_ids && other.lacking_stream_ids as is_mutual,
        one.date_groups && other.date_groups as is_dated_alike,
        one.pairs_of_amount,
        one.pairs_of_island,
        (select count(distinct name) from unnest(one.date_groups || other.date_groups) as name) as group_count,
        one.balance = other.balance or one.purchase_date = other.purchase_date as is_linked,
        -- One may be dated by the purchase that the other names.
        coalesce(one.purchase_date, one.first_date) = coalesce(other.purchase_date, other.first_date)
        and coalesce(one.purchase_date, other.purchase_date) is not null as is_dated_by_purchase,
        -- They name different purchase dates, or one was bought after the other was posted.
        case
            when one.purchase_date < one.first_date and other.purchase_date < other.first_date
                then one.purchase_date != other.purchase_date
            when one.purchase_date < one.first_date then one.purchase_date > other.first_date
            when other.purchase_date < other.first_date then other.purchase_date > one.first_date
        end as is_other_purchase,
        {{ cheque_number('one.description') }} != {{ cheque_number('other.description') }} as is_other_cheque,
        {{ instalment('one.description') }} as instalment,
        {{ instalment('other.description') }} as other_instalment,
        coalesce({{ has_same_payee }}, false) as has_same_payee,
        one.source = other.source as has_same_source,
        one.stream_ids,
        other.stream_ids as other_stream_ids,
        coalesce(
            case when one.first_date < other.first_date then one.is_dated_by_posting else other.is_dated_by_posting end,
            false
        ) as is_earlier_posted,
        amount
    from lacked as one
    inner join leftovers as other using (application_id, account_id, amount, currency)
    where
        other.stream_ids && one.lacking_stream_ids and not other.stream_ids && one.stream_ids
        and abs(one.first_date - other.first_date) <= {{ var('max_posting_lag_days') }}
        and one.instalment_number is not distinct from other.instalment_number
),

late as (
    select
        application_id,
        case when is_earlier then pair_id else other_pair_id end as pair_id,
        case when is_earlier then other_pair_id else pair_id end as original_id,
        case when is_earlier then stream_ids else other_stream_ids end as stream_ids,
        case when is_earlier then other_stream_ids else stream_ids end as original_stream_ids,
        distance_days,
        case
            when is_other_cheque then null
            when
                instalment[1] != other_instalment[1] and instalment[2] = other_instalment[2]
                and greatest(instalment[1], other_instalment[1]) <= instalment[2]
                and distance_days > {{ var('max_shift_days') }}
                then null
            when is_linked then 'purchase_date_or_balance'
            when is_dated_by_purchase and (distance_days > {{ var('max_shift_days') }} or not is_dated_alike)
                then 'purchase_date_or_balance'
            when is_other_purchase and pairs_of_amount > 2 then null
            -- Two files that each hold a part of one day.
            when distance_days = 0 and is_dated_alike then null
            -- Streams that date alike differ on a lone row, or three date groups were not lined up alike.
            when
                distance_days <= {{ var('max_shift_days') }}
                and (has_same_payee or not has_same_source)
                and case when is_dated_alike then pairs_of_island = 2 else group_count > 2 end
                then 'nearby_date'
            when not has_same_payee then null
            -- A payee that charges this amount again may just have been missed once by each source.
            when pairs_of_amount = 2 and (is_mutual or is_earlier) then 'late_posting'
            when (pairs_of_amount = 2 or is_mutual) and amount < 0 and not (is_dated_alike or is_earlier_posted)
                then 'late_posting'
        end as reason
    from apart
),

-- The days on which a left-over could have its counterpart of another amount.
nearby as not materialized (
    select
        one.*,
        other.pair_id as other_pair_id,
        other.amount as other_amount,
        other.first_date as other_date,
        other.stream_ids as other_stream_ids,
        one.external_id = other.external_id and one.source = other.source as has_same_id,
        one.first_date between other.first_date and other.last_date as has_same_day,
        one.first_date = other.first_date and one.description = other.description as has_same_text,
        one.stream_ids && other.lacking_stream_ids as is_mutual,
        (one.is_proven, one.last_as_of, not one.is_feed, one.pair_id)
        < (other.is_proven, other.last_as_of, not other.is_feed, other.pair_id) as is_older
    from (
        select
            *,
            first_date + generate_series(-{{ var('max_shift_days') }}, {{ var('max_shift_days') }}) as nearby_date
        from lacked
    ) as one
    inner join leftovers as other
        on
            one.application_id = other.application_id
            and one.account_id = other.account_id
            and one.currency = other.currency
            and one.nearby_date = other.first_date
    where
        other.stream_ids && one.lacking_stream_ids and not other.stream_ids && one.stream_ids
        and one.amount != other.amount and sign(one.amount) = sign(other.amount) and {{ has_same_payee }}
),

restated as (
    select
        application_id,
        pair_id,
        other_pair_id as original_id,
        stream_ids,
        other_stream_ids as original_stream_ids,
        abs(first_date - other_date) as distance_days,
        'replaced' as reason
    from nearby
    where
        not is_proven and case
            when {{ is_token_for('other_amount', 'amount') }} then false
            when {{ is_token_for('amount', 'other_amount') }} then has_same_id or is_mutual or has_same_day
            -- The other may lie just outside this one's days, if it is only a few cents away.
            when not is_mutual and {{ is_same_but_for_rate('amount', 'other_amount', 'max_slight_rate_change') }}
                then true
            when not is_older then false
            else has_same_id or ((is_mutual or has_same_text) and {{ is_same_but_for_rate('amount', 'other_amount') }})
        end
),

either_way as (
    select
        application_id,
        account_id,
        unnest(array[pair_id, other_pair_id]) as pair_id,
        unnest(array[other_pair_id, pair_id]) as original_id,
        unnest(array[amount, other_amount]) as amount,
        unnest(array[amount - other_amount, other_amount - amount]) as fee,
        unnest(array[other_date, first_date]) as fee_date,
        unnest(array[true, false]) as is_forward,
        stream_ids as forward_stream_ids,
        other_stream_ids as backward_stream_ids,
        abs(first_date - other_date) as distance_days
    from nearby
),

sides as (
    select
        *,
        case when is_forward then forward_stream_ids else backward_stream_ids end as stream_ids,
        case when is_forward then backward_stream_ids else forward_stream_ids end as original_stream_ids
    from either_way
),

-- One source folds a fee into its payment, and another lists the two apart.
folded as (
    select
        sides.application_id,
        sides.pair_id,
        sides.original_id,
        sides.stream_ids,
        sides.original_stream_ids,
        sides.distance_days,
        'fee_folded' as reason
    from sides
    inner join {{ ref('bankdedup', 'int_leftovers') }} as fees
        on
            sides.application_id = fees.application_id and sides.account_id = fees.account_id
            and sides.fee_date = fees.first_date and sides.fee = fees.amount
    where
        fees.stream_ids && sides.original_stream_ids and not fees.stream_ids && sides.stream_ids
        and -fees.amount between 0 and {{ var('max_folded_fee_share') }} * abs(sides.amount)
)

-- Two left-overs get one reason, whichever way round it reads, or each could be a copy of the other.
select distinct on (application_id, least(pair_id, original_id), greatest(pair_id, original_id))
    *,
    array_position(
        array['purchase_date_or_balance', 'nearby_date', 'fee_folded', 'late_posting', 'replaced'], reason
    ) as reason_rank
from (
    select * from late
    where reason is not null
    union all
    select * from restated
    union all
    select * from folded
) as unioned
where not exists (
    select from {{ ref('bankdedup', 'int_pairs_disproved') }} as disproved
    where
        disproved.application_id = unioned.application_id
        and disproved.pair_ids @> array[unioned.pair_id, unioned.original_id]
)
order by application_id, least(pair_id, original_id), greatest(pair_id, original_id), reason_rank, pair_id
