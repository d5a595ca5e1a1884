"""Stand-ins for players, eyes and hardware, shared by the tests and the benchmarks."""
