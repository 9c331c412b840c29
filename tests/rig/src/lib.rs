//! Real mail and calendar servers on loopback, for tests and benchmarks.
