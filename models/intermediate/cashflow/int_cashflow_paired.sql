-- One row per entry. Money in that an equal payment out accounts for is marked as a transfer or a reversal.
-- Only counts are compared, so each payment out accounts for one row at most, and no rows are joined.
{% set near = "interval '" ~ shift_days() ~ " days'" -%}
{% set far = "interval '" ~ reversal_days() ~ " days'" -%}
with neighbours as (
    select
        *,
        {% for name, condition in [
            ('inflows', 'is_inflow'), ('outflows', 'not is_inflow'),
            ('transfers_in', 'is_inflow and reads_as_transfer'), ('transfers_out', 'not is_inflow and reads_as_transfer'),
        ] -%}
        count(size) filter (where {{ condition }}) over any_account
        > count(size) filter (where {{ condition }}) over own_account as has_{{ name }}_elsewhere,
        {% endfor -%}
        count(size) filter (where not is_inflow) over (
            own_days range between {{ far }} preceding and {{ near }} following
        ) > 0 as has_earlier_payment,
        count(size) filter (where reads_as_reversal) over (
            own_days range between {{ near }} preceding and {{ far }} following
        ) > 0 as has_later_reversal
    from {{ ref('int_cashflow_entries') }}
    window
        any_account as (
            partition by application_id, size, currency order by day range between {{ near }} preceding and {{ near }} following
        ),
        own_days as (partition by application_id, size, currency, account_id order by day),
        own_account as (own_days range between {{ near }} preceding and {{ near }} following)
),

-- Equal amounts alone may be chance, so one of a transfer's two rows must read as one.
candidates as (
    select
        *,
        case
            when reads_as_reversal and has_earlier_payment then 'reversal'
            when reads_as_transfer and case when is_inflow then has_outflows_elsewhere else has_inflows_elsewhere end then 'transfer'
            when not is_inflow and has_later_reversal then 'reversal'
            when case when is_inflow then has_transfers_out_elsewhere else has_transfers_in_elsewhere end then 'transfer'
        end as pair_kind
    from neighbours
),

scoped as (
    select
        *,
        case when pair_kind = 'reversal' then account_id end as pair_account_id,
        case when pair_kind = 'reversal' then {{ reversal_days() }} else {{ shift_days() }} end as pair_days
    from candidates
),

{% set pool = 'application_id, size, currency, pair_kind, pair_account_id' -%}
breaks as (
    select
        *,
        day - lag(day) over (partition by {{ pool }} order by day) > pair_days as starts_island
    from scoped
),

islands as (
    select
        *,
        count(*) filter (where starts_island) over (partition by {{ pool }} order by day) as island
    from breaks
)

select
    application_id,
    account_id,
    currency,
    day,
    entry_id,
    row_count,
    inflow,
    outflow,
    inflow_before_dedup,
    outflow_before_dedup,
    nsf_fee_count,
    overdraft_fee_count,
    case
        when is_inflow and row_number() over in_turn <= count(*) filter (where not is_inflow) over in_turn then pair_kind
    end as paired_as
from islands
window in_turn as (
    partition by {{ pool }}, island
    order by is_inflow desc, reads_as_transfer desc, day asc, entry_id asc
    rows between unbounded preceding and unbounded following
)
