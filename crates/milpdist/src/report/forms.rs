//! Forms as the page lays them out.

use std::cmp::Reverse;

use indexmap::IndexSet;
use milp_metric::{Line, Outline};
use serde::Serialize;

/// Each distinct form once, and each distinct text in them once.
#[derive(Default, Serialize)]
pub(super) struct Forms {
    /// The lines of each form. A line is its cells, as places in `texts`: some numbers, and then
    /// words.
    forms: IndexSet<Vec<Vec<usize>>>,
    texts: IndexSet<String>,
}

impl Forms {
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
            lines.extend(table.lines.into_iter().map(cells));
        }
        let places = |cells: Vec<String>| {
            Vec::from_iter(cells.into_iter().map(|cell| self.texts.insert_full(cell).0))
        };
        let lines = lines.into_iter().map(places).collect();
        self.forms.insert_full(lines).0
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
