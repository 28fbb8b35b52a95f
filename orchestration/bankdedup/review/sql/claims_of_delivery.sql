select
    label,
    own_piece_id,
    currency
from int_claims_dated
where application_id = %(application)s and delivery_id = %(delivery_id)s
