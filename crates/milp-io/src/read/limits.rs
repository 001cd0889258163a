//! The sizes past which an input is refused.

use super::{Cause, Result};

/// The longest line of an MPS file, and the longest name in an LP file, in bytes.
pub(super) const LINE: usize = 1 << 20;

/// The longest stretch of text that holds no part of the model, in bytes.
pub(super) const FILLER: u64 = 256 << 20;

/// The most rows or columns, whatever is asked for: indices have 32 bits, and tables of names keep
/// half of their slots free.
const INDICES: usize = 1 << 30;

/// The sizes past which an input is refused. The defaults are far above any MIPLIB instance; lower
/// them to bound what a stranger's file can cost.
///
/// ```
/// use milp_io::{Limits, Reader};
///
/// let reader = Reader::new().limits(Limits { text_bytes: 10 << 20, ..Limits::default() });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The most text, after inflating. The default is 64 GiB.
    pub text_bytes: u64,
    /// The most rows. The default is 500 million, and more than 2³⁰ are never read.
    pub rows: usize,
    /// The most columns. The default is 500 million, and more than 2³⁰ are never read.
    pub columns: usize,
    /// The most matrix entries and members of sets. The default is 2 billion.
    pub nonzeros: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            text_bytes: 64 << 30,
            rows: 500_000_000,
            columns: 500_000_000,
            nonzeros: 2_000_000_000,
        }
    }
}

impl Limits {
    pub(super) fn check(&self, rows: usize, columns: usize, nonzeros: usize) -> Result<()> {
        check("rows", rows as u64, self.rows.min(INDICES) as u64)?;
        check("columns", columns as u64, self.columns.min(INDICES) as u64)?;
        check("nonzeros", nonzeros as u64, self.nonzeros as u64)
    }
}

pub(super) fn check(what: &'static str, count: u64, limit: u64) -> Result<()> {
    if count > limit {
        Err(Cause::TooLarge { what, limit }.into())
    } else {
        Ok(())
    }
}
