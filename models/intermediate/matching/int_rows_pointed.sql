-- One row per row, with the row that it is a copy of. That row may be a copy itself, so two maps say where each
-- such row points in turn. A surplus copy names the row that it repeats by position.
with judged as (
    select
        *,
        -- A second salary that only one of two complete sources shows is a doubtful pair, and risk has settled it.
        ((finding).is_risky_repeat and is_repeat and is_alone and covered_bits != 0 and not is_unproven) is true
            as is_doubtful
    from {{ ref('bankdedup', 'int_rows_grouped') }}
),

pointed as (
    select
        *,
        coalesce(
            cast(nullif(coalesce(merged_into_id, (finding).follows_id), transaction_id) as text),
            case
                when merged_into_id is not null or not (is_surplus or is_doubtful) then null
                when is_repeat then cast(position + 1 - occurrence as text)
                else cast(proof_position as text)
            end
        ) as pointer
    from judged
)

select
    *,
    {% for key, condition in [
        ('transaction_id', '(finding).is_followed'),
        ('position', '(has_later_equal and occurrence = 1) or position = proof_position'),
    ] -%}
    jsonb_object_agg({{ key }}, coalesce(pointer, cast(kept_id as text)))
    filter (where {{ condition }}) over application as next_by_{{ key }}{{ ',' if not loop.last }}
    {% endfor %}
from pointed
window application as (partition by application_id)
