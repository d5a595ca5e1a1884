"""Stand-ins for players, perception and hardware, shared by the tests and the benchmarks."""
