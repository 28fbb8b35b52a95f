-- Citus finds the shard from the application's name, so it cannot use a plan that was made without one.
select set_config('plan_cache_mode', 'force_generic_plan', true)
where not exists (select 1 from pg_extension where extname = 'citus')
