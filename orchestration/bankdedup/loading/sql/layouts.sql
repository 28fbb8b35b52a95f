-- How the application's stored tables were read.
select distinct layout
from delivery_accounts
where application_id = %(application)s and layout is not null
