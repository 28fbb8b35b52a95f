-- The accounts that each name in a rule stands for: a piece's, or those of all of a label's pieces.
select
    name,
    array_agg(accounts.account_id) as ids
from int_pieces as pieces
inner join int_piece_accounts as accounts using (application_id, piece_id)
cross join unnest(array[piece_id, pieces.label]) as name
where application_id = %(application)s
group by name
