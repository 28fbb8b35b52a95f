-- The applications whose ids start with these digits.
select application_id from applications
where id_prefix = %(prefix)s
