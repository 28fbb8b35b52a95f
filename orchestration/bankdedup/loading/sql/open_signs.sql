-- The deliveries whose signs neither their own file, an overlapping source nor a person has settled.
select distinct claims.delivery_id
from int_claims as claims
inner join int_streams as streams using (application_id, stream_id)
where application_id = %(application)s and streams.has_open_signs
