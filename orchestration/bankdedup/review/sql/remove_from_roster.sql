-- Takes an account off a roster, under this name or under any other for the same streams.
delete from roster_accounts
where
    application_id = %(application)s
    and source = %(source)s
    and account in (
        select roster.account from roster_streams as roster
        where
            roster.application_id = %(application)s
            and roster.source = %(source)s
            and (lower(roster.account) = lower(%(name)s) or roster.stream_id = any(%(stream_ids)s))
    )
