-- The streams that a person may mean by a name: a stream's id, an account's id, a number or its last digits,
-- or the provider's id or name for the account.
select
    *,
    stream_id = %(name)s or cast(account_id as text) = lower(%(name)s) as is_named_by_id
from int_streams
where
    application_id = %(application)s
    and (
        stream_id = %(name)s
        or lower(%(name)s) in (cast(account_id as text), lower(account_key), lower(account_name))
        or right(account_digits, length(%(name)s)) = upper(%(name)s)
        or (%(name)s ~ '^[A-Z]{0,2}[0-9]+$' and length(account_digits) >= 4 and %(name)s like '%%' || account_digits)
    )
order by first_as_of, stream_id
