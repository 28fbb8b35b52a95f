-- One row per entry. Money in that an equal payment out accounts for is marked as a transfer or a reversal.
-- Only counts are compared, so each payment out accounts for one row at most, and no rows are joined.
{% set near, far = var('max_shift_days'), reversal_days() -%}
{% set pool = "application_id, size, currency, pair_kind, case when pair_kind = 'reversal' then account_id end" -%}
with candidates as (
    select
        *,
        -- Equal amounts alone may be chance, so a reversal must read as one, and so must one row of a transfer.
        case
            when entry_id is null then null
            when reads_as_reversal and count(*) filter (where not is_inflow) over days_before > 0 then 'reversal'
            when reads_as_transfer and is_inflow and {{ in_another_account('not is_inflow') }} then 'transfer'
            when reads_as_transfer and not is_inflow and {{ in_another_account('is_inflow') }} then 'transfer'
            when is_inflow then case
                when {{ in_another_account('reads_as_transfer and not is_inflow') }} then 'transfer'
            end
            when count(*) filter (where reads_as_reversal) over days_after > 0 then 'reversal'
            when {{ in_another_account('reads_as_transfer and is_inflow') }} then 'transfer'
        end as pair_kind
    from {{ ref('bankdedup', 'int_cashflow_entries') }}
    window
        any_account as (
            partition by application_id, size, currency
            order by day_number range between {{ near }} preceding and {{ near }} following
        ),
        own_days as (partition by application_id, size, currency, account_id order by day_number),
        own_account as (own_days range between {{ near }} preceding and {{ near }} following),
        days_before as (own_days range between {{ far }} preceding and {{ near }} following),
        days_after as (own_days range between {{ near }} preceding and {{ far }} following)
),

breaks as (
    select
        *,
        day_number - lag(day_number) over (partition by {{ pool }} order by day_number)
        > case when pair_kind = 'reversal' then {{ far }} else {{ near }} end as starts_island
    from candidates
),

islands as (
    select
        *,
        count(*) filter (where starts_island) over (partition by {{ pool }} order by day_number) as island
    from breaks
)

select
    application_id,
    account_id,
    currency,
    day,
    entry_id,
    {% for kind in ['transfer', 'reversal'] -%}
    case
        when
            pair_kind = '{{ kind }}'
            and row_number() over in_turn <= count(*) filter (where not is_inflow) over in_turn
            then inflow
    end as {{ kind }}s_in,
    {% endfor -%}
    inflow,
    outflow,
    inflow_before_dedup,
    outflow_before_dedup,
    row_count,
    nsf_fee_count,
    overdraft_fee_count
from islands
window in_turn as (
    partition by {{ pool }}, island
    order by is_inflow desc, reads_as_transfer desc, day_number asc, entry_id asc
    rows between unbounded preceding and unbounded following
)
