-- Statistics say little about rows that arrived a moment ago. Like the steps of a refresh, the rest of this
-- transaction's queries get plans that suit one application of any size.
set local citus.propagate_set_commands = 'local';  -- noqa: PRS
set local enable_nestloop = off;
set local enable_mergejoin = off;
set local enable_seqscan = off;
set local enable_indexscan = off;
set local max_parallel_workers_per_gather = 0;
set local jit = off;
