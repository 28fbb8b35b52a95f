-- The id starts as the application's other ids do, so that it leads to the application.
insert into category_corrections (application_id, decision_id, transaction_id, counterparty, category, author, note)
values (
    %(application)s,
    cast(substr(md5(%(application)s), 1, 8) || substr(md5(cast(gen_random_uuid() as text)), 9) as uuid),
    %(transaction_id)s,
    %(counterparty)s,
    %(category)s,
    %(author)s,
    %(note)s
)
returning decision_id
