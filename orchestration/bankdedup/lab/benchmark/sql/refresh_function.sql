-- The refresh's steps in order, and its planner settings.
select
    array(select found[1] from regexp_matches(prosrc, '(\w+)__logic', 'g') as found) as steps,
    array(select replace(setting, '=', ' = ''') || '''' from unnest(proconfig) as setting) as settings
from pg_proc
where oid = to_regproc('analyse_application')
