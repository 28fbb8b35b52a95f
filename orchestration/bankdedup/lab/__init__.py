"""The simulator and the benchmark. Only `demo`, `benchmark` and the tests use them."""
