select stream_id from delivery_accounts
where
    application_id = %(application)s
    and stream_id = any(array(select claims.stream_id from incoming_claims as claims))
limit 1
