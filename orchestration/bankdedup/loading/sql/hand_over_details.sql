-- Moves a person's name and type for a stream to its successor. A type that the new details state takes over.
update account_details set
    stream_id = %(new)s,
    account_type = case when %(keeps_signs)s then account_type end
where
    application_id = %(application)s
    and stream_id = %(old)s
    and decided_at not in (
        select heirs.decided_at from account_details as heirs
        where heirs.application_id = %(application)s and heirs.stream_id = %(new)s
    )
