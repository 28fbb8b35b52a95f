with correction as (
    update category_corrections set undone_by = %(author)s, undone_at = statement_timestamp()
    where application_id = %(application)s and decision_id = %(decision_id)s
)

update decisions set undone_by = %(author)s, undone_at = statement_timestamp()
where
    application_id = %(application)s
    and decided_at = %(decided_at)s
    and left(cast(decision_id as text), 28) = left(cast(%(decision_id)s as text), 28)
