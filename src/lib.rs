//! The root package holds only the examples, the benchmarks and the tests that span crates.
