//! A form as the lines of a table, for a terminal or a page.

use std::cmp::Reverse;

use milp_metric::{Line, Outline};

/// One line: some numbers, and then words.
pub(crate) struct Row {
    pub numbers: Vec<String>,
    pub words: String,
    /// The table and the line of the outline that it shows, unless it is a heading.
    pub place: Option<(usize, usize)>,
}

/// The objective, and then each table under its heading, with the heaviest lines first and
/// at most `most_lines` of them.
pub(crate) fn rows(outline: &Outline, most_lines: usize) -> Vec<Row> {
    let heading = |numbers: &[&str], words: String| Row {
        numbers: numbers.iter().map(|&it| it.to_owned()).collect(),
        words,
        place: None,
    };
    let mut rows = vec![heading(&[], format!("minimize {}", objective(outline)))];
    for (number, table) in outline.tables.iter().enumerate() {
        let member = table.member.to_owned();
        rows.push(match table.lines.first().map(Line::mean_length) {
            None => heading(&[], format!("no {member}s")),
            Some(None) => heading(&["share", "count"], member),
            Some(Some(_)) => heading(&["mass", "count", "length"], member),
        });
        let mut lines = Vec::from_iter(table.lines.iter().enumerate());
        lines.sort_by_key(|(_, line)| Reverse(line.nonzeros.unwrap_or(line.count)));
        let left_out = lines.split_off(most_lines.min(lines.len())).len();
        rows.extend(lines.into_iter().map(|(place, line)| Row {
            numbers: numbers(line),
            words: line.kind.clone(),
            place: Some((number, place)),
        }));
        if left_out > 0 {
            rows.push(heading(
                &[],
                format!("and {left_out} more, which `milpdist show` prints"),
            ));
        }
    }
    rows
}

/// A form of families, which has a table of variables, keeps only which terms occur.
fn objective(outline: &Outline) -> String {
    if outline.tables.len() == 1 || outline.objective.is_empty() {
        return outline.objective.to_string();
    }
    let terms = outline
        .objective
        .iter()
        .map(|(weight, class, _)| format!("{weight}·{class}"));
    Vec::from_iter(terms).join(" + ")
}

fn numbers(line: &Line) -> Vec<String> {
    let (share, count) = (line.share, line.count.to_string());
    match line.mean_length() {
        None => vec![format!("{share:.1e}"), count],
        Some(length) => vec![format!("{share:.3}"), count, format!("{length:.1}")],
    }
}
