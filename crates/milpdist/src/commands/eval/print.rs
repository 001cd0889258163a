//! Scores and confusion, in each format.

use std::io::{self, Write};

use milp_eval::{ClassScore, Protocol, Score};
use serde_json::{Map, Value, json};

use crate::output::{Format, Records};

/// The table of a single measure names up to this many rivals of each class.
const RIVALS: usize = 2;

pub struct Scores<'a> {
    pub protocol: &'a Protocol,
    /// At least one, each under its heading. They all have the same classes.
    pub scores: Vec<(String, Score)>,
    /// Whether to print times, which alone differ from run to run.
    pub timed: bool,
}

impl Scores<'_> {
    pub fn write(&self, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Json => self.objects().write(format, out),
            Format::Csv => self.by_class(format).write(format, out),
            Format::Table => {
                self.by_class(format).write(format, out)?;
                let (queries, references) = (self.protocol.queries(), self.protocol.references());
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
        let mut records = Records::new(
            keys.into_iter()
                .chain(self.timed.then_some("seconds_per_query")),
        );
        let counts = [
            self.protocol.queries(),
            self.protocol.references(),
            self.protocol.skipped(),
        ];
        for (name, score) in &self.scores {
            let classes = score
                .classes
                .iter()
                .map(|(class, of)| (class.clone(), json!(of.accuracy)));
            let time = self
                .timed
                .then(|| json!(score.time_per_query.as_secs_f64()));
            let cells = [
                json!(name),
                json!(score.mean),
                classes.collect::<Map<_, _>>().into(),
            ];
            records.push(cells.into_iter().chain(counts.map(Value::from)).chain(time));
        }
        records
    }

    /// A row for each class, and a column for each measure.
    fn by_class(&self, format: Format) -> Records {
        let with_rivals = format == Format::Table && self.scores.len() == 1;
        let measures = self.scores.iter().map(|(name, _)| name.as_str());
        let columns = ["class"]
            .into_iter()
            .chain(measures)
            .chain(with_rivals.then_some("confused with"));
        let mut records = Records::new(columns).with_decimals(1);
        let mut row = |name: &str, number: &dyn Fn(&Score) -> f64, rivals: Value| {
            let numbers = self
                .scores
                .iter()
                .map(|(_, score)| cell(number(score), format));
            records.push(
                [json!(name)]
                    .into_iter()
                    .chain(numbers)
                    .chain(with_rivals.then_some(rivals)),
            );
        };
        for (class, first) in &self.scores[0].1.classes {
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
        for (measure, score) in &self.scores {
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

/// A table would spell a tiny share out with an exponent, as it does a tiny distance.
fn cell(number: f64, format: Format) -> Value {
    json!(if format == Format::Table && number < 0.05 {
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
        .filter(|&&(_, percent)| percent >= 1.0);
    let named: Vec<_> = largest
        .map(|(other, percent)| format!("{} {percent:.0}", shown(other)))
        .collect();
    json!((!named.is_empty()).then(|| named.join(", ")))
}

fn shown(class: &Option<String>) -> &str {
    class.as_deref().unwrap_or("(no class)")
}
