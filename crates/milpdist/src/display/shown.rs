use std::fmt;

use crate::layout::{self, Row};
use crate::text::printable;
use crate::{Glossary, Shown};

/// The instance, and then its form as Table 1 of the paper lays one out.
impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let glossary = self.glossary.as_ref();
        writeln!(f, "{}", printable(&self.file))?;
        writeln!(f, "{}", self.size)?;
        if let Some(tag) = &self.tag {
            writeln!(f, "tag {}", printable(tag))?;
        }
        if let Some(note) = glossary.and_then(Glossary::note) {
            writeln!(f, "{note}")?;
        }
        writeln!(f, "fingerprint {}", self.form.fingerprint())?;
        write_form(&layout::rows(&self.form.outline(), usize::MAX), glossary, f)
    }
}

/// Each template, with the names behind it on the next line.
fn write_form(
    rows: &[Row],
    glossary: Option<&Glossary>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.numbers.get(column))
            .map(String::len)
            .max()
    };
    let widths = Vec::from_iter((0..).map_while(width));
    for row in rows {
        let cells = row.numbers.iter().zip(&widths);
        let numbers: String = cells
            .map(|(number, width)| format!("{number:>width$}  "))
            .collect();
        writeln!(f, "{numbers}{}", row.words)?;
        if let Some(gloss) = row
            .place
            .and_then(|(table, line)| glossary?.get(table, line))
        {
            writeln!(
                f,
                "{:1$}  {2}",
                "",
                numbers.len(),
                printable(&gloss.to_string())
            )?;
        }
    }
    Ok(())
}
