//! The extended form in words.

use std::cmp::Reverse;
use std::fmt::{self, Display};

use super::ExtendedForm;
use crate::TermCounts;
use crate::{Cells, ColumnKind, CostSign, Costed, Family, Length, Magnitude, RowKind, Signs};

impl Display for Magnitude {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["0", "±1", "R"][*self as usize])
    }
}

impl Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["1", "2", "3+"][*self as usize])
    }
}

impl Display for Signs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["negative", "mixed", "positive"][*self as usize])
    }
}

impl Display for Costed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["none", "some", "all"][*self as usize])
    }
}

impl Display for CostSign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["< 0", "0", "> 0"][*self as usize])
    }
}

/// As in `-1·B + R·C`, or `0` when there is no term.
pub(crate) fn sum_of_terms(terms: Cells) -> String {
    let terms = TermCounts::from(terms).iter();
    let terms: Vec<_> = terms
        .map(|(weight, class, _)| format!("{weight}·{class}"))
        .collect();
    if terms.is_empty() {
        "0".into()
    } else {
        terms.join(" + ")
    }
}

/// As in `1·C + R·B ≤ 0, 2 terms, mixed, some costed`.
impl Display for RowKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.length == Length::One { "" } else { "s" };
        write!(
            f,
            "{} ≤ {}, {} term{plural}",
            sum_of_terms(self.terms),
            self.rhs,
            self.length
        )?;
        let weighted = if self.weighted { ", weighted" } else { "" };
        write!(f, "{weighted}, {}, {} costed", self.signs, self.costed)
    }
}

/// As in `B, cost > 0, as 1 in ≤ ±1, as R in ≤ 0`.
impl Display for ColumnKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, cost {}", self.class, self.cost)?;
        self.occurrences()
            .try_for_each(|(weight, rhs)| write!(f, ", as {weight} in ≤ {rhs}"))
    }
}

/// The kind, and then the mean length.
impl<K: Display> Display for Family<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (length {:.1})", self.kind, self.mean_length())
    }
}

/// The objective, and a table of each kind of family with the heaviest first.
impl Display for ExtendedForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "minimize {}", sum_of_terms(self.objective))?;
        write_families(f, "constraint", &self.rows, Family::mass)?;
        write_families(f, "variable", &self.columns, Family::mass)
    }
}

/// Every line starts with a newline.
pub(crate) fn write_families<K: Display>(
    f: &mut fmt::Formatter<'_>,
    heading: &str,
    families: &[Family<K>],
    mass: fn(&Family<K>) -> f64,
) -> fmt::Result {
    if families.is_empty() {
        return write!(f, "\nno {heading}s");
    }
    let mut lines: Vec<_> = families.iter().collect();
    lines.sort_by_key(|family| Reverse(family.nonzeros));
    let total: f64 = families.iter().map(mass).sum();
    write!(f, "\n mass {:>9} {:>9}  {heading}", "count", "length")?;
    lines.into_iter().try_for_each(|family| {
        let (mass, length) = (mass(family) / total, family.mean_length());
        write!(
            f,
            "\n{mass:.3} {:>9} {length:>9.1}  {}",
            family.members, family.kind
        )
    })
}
