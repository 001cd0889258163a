//! Scores and confusion, in each format.

use std::io::{self, Write};

use milp_eval::{ClassScore, Score};
use serde_json::{Value, json};

use super::output::{Format, Records};
use crate::{Evaluation, MeasureScore};

/// The table of a single measure names up to this many rivals of each class.
const RIVALS: usize = 2;
/// A rival is named only if it takes this percentage of the class's neighbours.
const LEAST_RIVAL_PERCENT: f64 = 1.0;
/// A table shows percentages with one decimal, so those below this round to zero.
const ROUNDS_TO_ZERO: f64 = 0.05;

pub struct Scores {
    pub evaluation: Evaluation,
    /// Whether to print times, which alone differ from run to run.
    pub timed: bool,
}

impl Scores {
    pub fn write(&self, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Json => self.objects().write(format, out),
            Format::Csv => self.by_class(format).write(format, out),
            Format::Table => {
                self.by_class(format).write(format, out)?;
                let Evaluation {
                    queries,
                    references,
                    ..
                } = self.evaluation;
                writeln!(
                    out,
                    "\nTop-k accuracy in per cent; queries: {queries}, references: {references}."
                )
            }
        }
    }

    /// A row for each measure.
    fn objects(&self) -> Records {
        let keys = [
            "measure",
            "mean",
            "classes",
            "queries",
            "references",
            "skipped",
        ];
        let Evaluation {
            scores,
            queries,
            references,
            skipped,
        } = &self.evaluation;
        let row = |score: &MeasureScore| {
            let mut row = json!(score);
            row["queries"] = json!(queries);
            row["references"] = json!(references);
            row["skipped"] = json!(skipped);
            row["seconds_per_query"] = json!(score.score.time_per_query.as_secs_f64());
            row
        };
        Records::of(
            keys.into_iter()
                .chain(self.timed.then_some("seconds_per_query")),
            scores.iter().map(row),
        )
    }

    /// A row for each class, and a column for each measure.
    fn by_class(&self, format: Format) -> Records {
        let with_rivals = format == Format::Table && self.evaluation.scores.len() == 1;
        let measures = self
            .evaluation
            .scores
            .iter()
            .map(|score| score.measure.as_str());
        let columns = ["class"]
            .into_iter()
            .chain(measures)
            .chain(with_rivals.then_some("confused with"));
        let mut records = Records::new(columns).with_decimals(1);
        let mut row = |name: &str, number: &dyn Fn(&Score) -> f64, rivals: Value| {
            let numbers = self
                .evaluation
                .scores
                .iter()
                .map(|score| cell(number(&score.score), format));
            records.push(
                [json!(name)]
                    .into_iter()
                    .chain(numbers)
                    .chain(with_rivals.then_some(rivals)),
            );
        };
        for (class, first) in &self.evaluation.scores[0].score.classes {
            row(class, &|score| score.classes[class].accuracy, rivals(first));
        }
        row("mean", &|score| score.mean, Value::Null);
        if self.timed {
            row(
                "µs a query",
                &|score| score.time_per_query.as_secs_f64() * 1e6,
                Value::Null,
            );
        }
        records
    }

    pub fn write_confusion(&self, format: Format, out: &mut impl Write) -> io::Result<()> {
        let mut records =
            Records::new(["measure", "class", "confused_with", "percent"]).with_decimals(1);
        for MeasureScore { measure, score } in &self.evaluation.scores {
            for (class, of) in &score.classes {
                for (other, percent) in &of.confused_with {
                    let other = if format == Format::Table {
                        json!(shown(other))
                    } else {
                        json!(other)
                    };
                    records.push([json!(measure), json!(class), other, cell(*percent, format)]);
                }
            }
        }
        if format == Format::Table && records.is_empty() {
            return writeln!(out, "No class is confused with another.");
        }
        records.write(format, out)
    }
}

/// A percentage as a cell. In a table, one that rounds to zero is made zero, since it would
/// otherwise be shown with an exponent.
fn cell(number: f64, format: Format) -> Value {
    json!(if format == Format::Table && number < ROUNDS_TO_ZERO {
        0.0
    } else {
        number
    })
}

fn rivals(class: &ClassScore) -> Value {
    let largest = class
        .confused_with
        .iter()
        .take(RIVALS)
        .filter(|&&(_, percent)| percent >= LEAST_RIVAL_PERCENT);
    let named: Vec<_> = largest
        .map(|(other, percent)| format!("{} {percent:.0}", shown(other)))
        .collect();
    json!((!named.is_empty()).then(|| named.join(", ")))
}

fn shown(class: &Option<String>) -> &str {
    class.as_deref().unwrap_or("(no class)")
}
