-- The applications whose ids start with these digits, including any that only a plain insert has named so far.
select application_id from applications
where id_prefix = %(prefix)s
union
select application_id from stg_deliveries__unnoticed
where substr(md5(application_id), 1, 8) = %(prefix)s
