//! Forms laid out like Table 1 of the paper.

use std::cmp::Reverse;
use std::fmt::{self, Display};

use crate::NormalForm;

impl Display for NormalForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "minimize {}", self.objective())?;
        write_table(f, "constraint", self.constraints())
    }
}

/// A heading and a line for each item, the most frequent first. Every line starts with a newline.
fn write_table<T: Display>(
    f: &mut fmt::Formatter<'_>,
    heading: &str,
    items: &[(T, u64)],
) -> fmt::Result {
    let mut lines: Vec<_> = items.iter().collect();
    lines.sort_by_key(|&(_, count)| Reverse(count));
    let Some((_, largest)) = lines.first() else {
        return write!(f, "\nno {heading}s");
    };
    let width = largest.to_string().len().max("count".len());
    let total: f64 = items.iter().map(|&(_, count)| count as f64).sum();
    write!(f, "\n share  {:>width$}  {heading}", "count")?;
    for (item, count) in lines {
        write!(
            f,
            "\n{:>6.1e}  {count:>width$}  {item}",
            *count as f64 / total
        )?;
    }
    Ok(())
}
