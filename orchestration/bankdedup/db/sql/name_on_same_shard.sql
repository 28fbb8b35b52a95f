-- On Citus: a name with this prefix whose rows go to the same shards as the application's.
select %(prefix)s || tried.number as "name"
from generate_series(1, 100000) as tried (number)
where
    get_shard_id_for_distribution_column('applications', %(prefix)s || tried.number)
    = get_shard_id_for_distribution_column('applications', cast(%(application)s as text))
limit 1
