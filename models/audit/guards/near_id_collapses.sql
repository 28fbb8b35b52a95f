-- One row per row of a feed with a roster that is counted as a copy of a row whose id is next to its own, or nearly.
select
    application_id,
    transaction_id,
    'near_id_collapse' as reason,
    source,
    matched.delivery_id,
    matched.line_number,
    concat_ws(' ', 'id', matched.external_id, 'for', matched.amount, matched.currency, 'on', matched.posted_date)
        as subject
from {{ ref('bankdedup', 'int_row_overrides') }} as overrides
inner join {{ ref('bankdedup', 'int_rows_matched') }} as matched using (application_id, transaction_id)
inner join {{ ref('bankdedup', 'stg_people__roster_feeds') }} using (application_id, source)
where
    overrides.is_near_id and overrides.original_id is not null
    and matched.removal_reason is distinct from 'account_excluded'
