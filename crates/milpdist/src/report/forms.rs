//! Forms as the page lays them out.

use indexmap::IndexSet;
use milp_metric::Outline;
use serde::Serialize;

use crate::layout::{self, Row};

/// A set's instances share this many lines for each table of their forms, which bounds the page.
const LINES: usize = 1_000_000;

/// However large the set, a table may have this many lines.
const FEWEST_LINES: usize = 10;

/// Each distinct form once, and each distinct text in them once.
#[derive(Serialize)]
pub(super) struct Forms {
    /// The lines of each form, between commas. A line is its cells, as places in `texts` between
    /// spaces: some numbers, and then words. The script splits only the forms that it shows.
    forms: IndexSet<String>,
    texts: IndexSet<String>,
    #[serde(skip)]
    most_lines: usize,
}

impl Forms {
    pub fn for_instances(count: usize) -> Self {
        Self {
            forms: IndexSet::new(),
            texts: IndexSet::new(),
            most_lines: FEWEST_LINES.max(LINES / count.max(1)),
        }
    }

    /// Returns the form's place.
    pub fn add(&mut self, outline: Outline) -> usize {
        let lines = layout::rows(&outline, self.most_lines);
        let places = |row: Row| {
            let place = |cell| self.texts.insert_full(cell).0.to_string();
            Vec::from_iter(row.numbers.into_iter().chain([row.words]).map(place)).join(" ")
        };
        let form = Vec::from_iter(lines.into_iter().map(places)).join(",");
        self.forms.insert_full(form).0
    }
}
