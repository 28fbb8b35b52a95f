-- Acceptances of review items that do not say what the item was. With these facts, which fit none, the items show.
update decisions set facts = ''
where
    application_id = %(application)s
    and decision = 'accept'
    and facts is null
    and undone_at is null
    and subject_id not in (
        select known.transaction_id from transactions as known
        where known.application_id = %(application)s
    )
returning decision_id
