-- The streams that a person may mean by a name: a stream's id, an account's id, a number or its last digits,
-- or the provider's id or name for the account.
select
    *,
    stream_id = %(name)s or cast(account_id as text) = lower(%(name)s) as is_named_by_id,
    -- Every name under which a rule may be about it.
    stream_id || array(
        select claims.own_piece_id from int_claims as claims
        where claims.application_id = %(application)s and claims.stream_id = streams.stream_id
    ) as known_as
from int_streams as streams
where
    application_id = %(application)s
    and (
        stream_id = %(name)s
        or lower(%(name)s) in (cast(account_id as text), lower(account_key), lower(account_name), lower(given_name))
        or right(account_digits, length(%(name)s)) = upper(%(name)s)
        or (%(name)s ~ '^[A-Z]{0,2}[0-9]+$' and length(account_digits) >= 4 and %(name)s like '%%' || account_digits)
    )
order by first_as_of, stream_id
