-- Statistics say little about rows that arrived a moment ago, so the transaction gets plans that suit any size.
-- Outside a block, Citus would send its workers the whole text that a setting came in.
do $$
begin
    set local citus.propagate_set_commands = 'local';
    set local enable_nestloop = off;
    set local enable_mergejoin = off;
    set local enable_seqscan = off;
    set local enable_indexscan = off;
    set local max_parallel_workers_per_gather = 0;
    set local jit = off;
end
$$;
