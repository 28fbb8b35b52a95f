-- One row per name that an account rule can use: a piece's id, or a label, which stands for all of its pieces.
select
    application_id,
    rule_name,
    min(accounts.stream_id) as stream_id,
    array_agg(distinct accounts.account_id) as account_ids
from {{ ref('bankdedup', 'int_pieces') }} as pieces
inner join {{ ref('bankdedup', 'int_piece_accounts') }} as accounts using (application_id, piece_id)
cross join unnest(array[piece_id, pieces.label]) as rule_name
group by application_id, rule_name
