//! What standardising took out of a model.

use std::fmt;

/// How many rows and variables each rule removed. It prints as a list, such as
/// `3 bounds written as rows, 1 slack`, or as `nothing`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Removed {
    /// Rows that had one term, or were left with one, and became bounds.
    pub bound_rows: u64,
    /// Rows that were merged into a multiple of themselves.
    pub parallel_rows: u64,
    /// User cuts, and rows that were free or empty or became so.
    pub redundant_rows: u64,
    /// Variables with only one value.
    pub fixed_variables: u64,
    /// Variables in no row.
    pub unused_variables: u64,
    /// Continuous variables with no cost that were in one row.
    pub slacks: u64,
    /// Variables that stood for the objective, or for a part of it.
    pub objective_variables: u64,
}

impl Removed {
    /// Whether every row and every variable is still there.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl fmt::Display for Removed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("nothing");
        }
        let items = [
            (
                self.bound_rows,
                "bound",
                ["written as a row", "written as rows"],
            ),
            (self.parallel_rows, "parallel row", [""; 2]),
            (self.redundant_rows, "redundant row", [""; 2]),
            (self.fixed_variables, "fixed variable", [""; 2]),
            (self.unused_variables, "unused variable", [""; 2]),
            (self.slacks, "slack", [""; 2]),
            (self.objective_variables, "objective variable", [""; 2]),
        ];
        let phrases = items
            .iter()
            .filter(|item| item.0 > 0)
            .map(|&(count, noun, [one, many])| {
                let phrase = match count {
                    1 => format!("1 {noun} {one}"),
                    _ => format!("{count} {noun}s {many}"),
                };
                phrase.trim_end().to_owned()
            });
        f.write_str(&phrases.collect::<Vec<_>>().join(", "))
    }
}
