{{ config(materialized='per_application', meta={'key': ['pair_id'], 'only_with': 'int_leftover_links'}) }}

-- One row per left-over that is the same payment as another. Each joins one, and takes at most one row of any stream.
-- Equal left-overs take equal counterparts in order.
with ranked as not materialized (
    select
        *,
        row_number() over (
            partition by application_id, pair_id, original_stream_ids order by reason_rank, distance_days, original_id
        ) as own_choice,
        row_number() over (
            partition by application_id, original_id, stream_ids order by reason_rank, distance_days, pair_id
        ) as its_choice
    from {{ ref('bankdedup', 'int_leftover_links') }}
),

agreed as not materialized (
    select
        *,
        min(own_choice) over (partition by application_id, pair_id, original_stream_ids) as own_best,
        min(own_choice) over (partition by application_id, original_id, stream_ids) as its_best
    from ranked
    where own_choice = its_choice
),

-- Three sources may each date one payment their own way. The earlier two then join the last.
chosen as not materialized (
    select distinct on (application_id, pair_id)
        *,
        -- Of two equal amounts either may be kept. Otherwise the later or fuller account of it is.
        reason in ('replaced', 'fee_folded') as is_copy
    from agreed
    where own_choice = own_best and own_choice = its_best
    order by
        application_id asc, pair_id asc, reason_rank asc,
        case when reason = 'purchase_date_or_balance' then -distance_days else distance_days end asc, original_id asc
),

rivalled as (
    select
        *,
        string_to_array(string_agg(array_to_string(stream_ids, ' '), ' ') over stronger, ' ') as taken_stream_ids,
        count(*) over stronger as rival_count
    from chosen
    window stronger as (
        partition by application_id, original_id order by reason_rank, distance_days, pair_id
        rows between unbounded preceding and 1 preceding
    )
)

select
    rivalled.application_id,
    rivalled.pair_id,
    rivalled.original_id,
    rivalled.reason,
    rivalled.is_copy
from rivalled
left join chosen as onward
    on
        rivalled.application_id = onward.application_id and rivalled.original_id = onward.pair_id
        and not rivalled.is_copy and not onward.is_copy
where
    onward.pair_id is null
    and (
        rivalled.rival_count = 0
        or (rivalled.reason != 'nearby_date' and not rivalled.stream_ids && rivalled.taken_stream_ids)
    )
