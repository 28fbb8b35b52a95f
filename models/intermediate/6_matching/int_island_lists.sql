-- One row per island and two date groups in it: each group's pairs that are still to be lined up, in order.
-- Equal payments need not post in the order in which they were made, so each kind of date is put in its own order.
{% set as_made, as_posted = 'purchase_order, match_date, occurrence', 'match_date, purchase_order, occurrence' -%}
with pairs as (
    select
        *,
        -- One with no purchase date keeps its place after those that were posted before it.
        coalesce(
            purchase_date,
            max(purchase_date) over (
                partition by application_id, island, date_group, other_date_group, is_mine order by match_date
            ),
            '-infinity'
        ) as purchase_order,
        -- Postgres finds an array's entry at once only if none is null and all are of one width.
        coalesce(purchase_date, 'infinity') as listed_purchase_date,
        cast(coalesce(payee_key, '') as name) as payee
    from {{ ref('bankdedup', 'int_island_pairs') }}
    where other_pair_id is null
)

select
    application_id,
    account_id,
    island,
    date_group,
    other_date_group,
    {% for side, condition in [('my', 'is_mine'), ('their', 'not is_mine')] -%}
    {% for value, name, order in [
        ('pair_id', 'pair_ids', as_made), ('listed_purchase_date', 'purchase_dates', as_made),
        ('payee', 'payees', as_made), ('match_date', 'dates', as_posted), ('points', 'points', as_posted),
    ] -%}
    array_agg({{ value }} order by {{ order }}) filter (where {{ condition }}) as {{ side }}_{{ name }},
    {% endfor -%}
    {% endfor -%}
    other_group_rank
from pairs
group by application_id, island, date_group, other_date_group, account_id, other_group_rank
having bool_or(is_mine) and not bool_and(is_mine)
