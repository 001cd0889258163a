//! The root package holds only the examples, the benchmarks and the tests that span crates.

/// Compiles the manual's Rust examples.
#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct Embedding;
