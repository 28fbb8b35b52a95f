-- Follows unpin_acceptances.sql and a refresh.
update decisions set facts = items.facts
from int_review_items as items
where
    decisions.application_id = %(application)s
    and items.application_id = %(application)s
    and decisions.subject_id = items.item_id
    and decisions.decision_id = any(%(decision_ids)s)
