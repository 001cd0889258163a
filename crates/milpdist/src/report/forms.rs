//! Forms as the page lays them out.

use std::cmp::Reverse;

use indexmap::IndexSet;
use milp_metric::{Line, Outline};
use serde::Serialize;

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
        let mut lines = vec![vec![format!("minimize {}", outline.objective)]];
        for mut table in outline.tables {
            table
                .lines
                .sort_by_key(|line| Reverse(line.nonzeros.unwrap_or(line.count)));
            let heading = match table.lines.first().map(Line::mean_length) {
                None => vec![format!("no {}s", table.member)],
                Some(None) => ["share", "count", table.member].map(str::to_owned).into(),
                Some(Some(_)) => ["mass", "count", "length", table.member]
                    .map(str::to_owned)
                    .into(),
            };
            lines.push(heading);
            let left_out = table.lines.len().saturating_sub(self.most_lines);
            lines.extend(table.lines.into_iter().take(self.most_lines).map(cells));
            if left_out > 0 {
                lines.push(vec![format!(
                    "and {left_out} more, which `milpdist show` prints"
                )]);
            }
        }
        let places = |cells: Vec<String>| {
            let place = |cell| self.texts.insert_full(cell).0.to_string();
            Vec::from_iter(cells.into_iter().map(place)).join(" ")
        };
        let form = Vec::from_iter(lines.into_iter().map(places)).join(",");
        self.forms.insert_full(form).0
    }
}

fn cells(line: Line) -> Vec<String> {
    let (share, count) = (line.share, line.count.to_string());
    match line.mean_length() {
        None => vec![format!("{share:.1e}"), count, line.kind],
        Some(length) => vec![
            format!("{share:.3}"),
            count,
            format!("{length:.1}"),
            line.kind,
        ],
    }
}
