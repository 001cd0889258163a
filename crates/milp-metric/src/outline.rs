//! A form of any kind as tables, for printing and for JSON.

use std::fmt::{self, Display};

use milp_normal::TermCounts;
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value;

use crate::part::Labelled;

/// A form's objective and its tables. It serialises as `milpdist show` prints JSON.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// The terms of the minimised objective.
    pub objective: TermCounts,
    /// The constraints and then, if the form has them, the variables.
    pub tables: Vec<Table>,
}

/// The templates or families of a form, in canonical order.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Table {
    /// What they stand for: `constraint` or `variable`.
    pub member: &'static str,
    /// One for each template or family.
    pub lines: Vec<Line>,
}

/// One template or family. It displays in words, with its mean length if it has one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// How many constraints or variables it stands for.
    pub count: u64,
    /// How many terms they hold between them, if the form keeps that.
    pub nonzeros: Option<u64>,
    /// Its share of its table's mass.
    pub share: f64,
    /// What they have in common, in words.
    pub kind: String,
    /// The same as named values: the grid, and then each label.
    pub fields: Vec<(&'static str, Value)>,
}

impl Line {
    /// A line whose share is still to be set.
    pub(crate) fn new<K: Labelled + Display>(
        kind: &K,
        grid: (&'static str, Value),
        count: u64,
        nonzeros: Option<u64>,
    ) -> Self {
        let labels = K::LABELS.iter().map(|label| label.name).zip(kind.values());
        Self {
            count,
            nonzeros,
            share: 0.0,
            kind: kind.to_string(),
            fields: [grid].into_iter().chain(labels).collect(),
        }
    }

    /// The terms in one of its constraints, or the constraints that hold one of its variables, on
    /// average.
    pub fn mean_length(&self) -> Option<f64> {
        Some(self.nonzeros? as f64 / self.count as f64)
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.kind)?;
        self.mean_length()
            .map_or(Ok(()), |length| write!(f, " (length {length:.1})"))
    }
}

/// The counts that are not zero, under keys such as `-1*B`.
pub(crate) fn terms(counts: TermCounts) -> Value {
    let terms = counts.iter();
    terms
        .map(|(weight, variable, count)| (format!("{weight}*{variable}"), count))
        .collect()
}

impl Serialize for Outline {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("objective", &terms(self.objective))?;
        for table in &self.tables {
            map.serialize_entry(&format!("{}s", table.member), &table.lines)?;
        }
        map.end()
    }
}

impl Serialize for Line {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("count", &self.count)?;
        if let Some(nonzeros) = self.nonzeros {
            map.serialize_entry("nonzeros", &nonzeros)?;
        }
        for (name, value) in &self.fields {
            map.serialize_entry(name, value)?;
        }
        map.end()
    }
}
