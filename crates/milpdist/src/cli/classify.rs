use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::options::{LabelOptions, MetricOptions, PATHS};
use super::output::{Format, Records, print};
use super::session::Session;
use crate::text::{printable, rounded};
use crate::{Classification, ClassifySettings, MetricKind, Source};

/// The table lists this many families of a model.
const FAMILIES: usize = 12;

/// Say what kind of problem a model is, or that nothing known is near
#[derive(Args)]
#[command(
    mut_arg("metric", |metric| metric.default_value(MetricKind::Invariant.name())),
    after_help = "With no --in, it knows 40 textbook classes. With it, the classes are those of --labels, or else an \
index's tags, or else the subfolders. How near is near is calibrated on the known instances.

Examples:
  milpdist classify model.lp
  milpdist classify new/ --in known/ --format csv
  milpdist classify model.lp --in library.idx --labels labels.csv"
)]
pub struct Classify {
    #[arg(help = PATHS, required = true, value_name = "QUERY")]
    queries: Vec<PathBuf>,
    /// The known instances; may be repeated [default: the textbook]
    #[arg(long = "in", value_name = "PATH")]
    known: Vec<PathBuf>,
    #[command(flatten)]
    labels: LabelOptions,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    metric: MetricOptions,
}

impl Classify {
    pub fn run(&self, session: &Session) -> Result<()> {
        let settings = ClassifySettings {
            metric: self.metric.choice(),
            known: Source::paths(&self.known),
            labels: self.labels.file(),
        };
        let answers = crate::classify(&Source::paths(&self.queries), &settings, session)?;
        let columns = [
            "file",
            "class",
            "confidence",
            "nearest",
            "distance",
            "runner_up",
        ];
        print(session, |out| match self.format {
            Format::Table => (answers.iter().enumerate()).try_for_each(|(position, answer)| {
                out.write_all(if position == 0 { b"" } else { b"\n" })?;
                write_for_people(answer, out)
            }),
            Format::Csv => Records::of(columns, &answers).write(Format::Csv, out),
            Format::Json => answers
                .iter()
                .try_for_each(|answer| writeln!(out, "{}", json!(answer))),
        })
    }
}

fn write_for_people(answer: &Classification, out: &mut impl Write) -> io::Result<()> {
    let Classification {
        file,
        confidence,
        radius,
        families,
        ..
    } = answer;
    let mut lines = vec![match &answer.class {
        Some(class) => format!("{file}: {class} (confidence {confidence:.2})"),
        None => format!(
            "{file}: no class, since nothing known is within {}",
            rounded(*radius, 2)
        ),
    }];
    if let Some((nearest, distance)) = answer.nearest.as_ref().zip(answer.distance) {
        lines.push(format!(
            "  nearest    {nearest}, at {}",
            rounded(distance, 2)
        ));
    }
    if let (Some(_), Some(class), Some(distance)) =
        (&answer.class, &answer.runner_up, answer.runner_up_distance)
    {
        lines.push(if Some(distance) == answer.distance {
            format!("  or         {class}, which is just as near")
        } else {
            format!("  runner-up  {class}, at {}", rounded(distance, 2))
        });
    }
    let more = (families.len() > FAMILIES).then(|| {
        format!(
            "and {} more; see `milpdist show`",
            families.len() - FAMILIES
        )
    });
    let listed = families
        .iter()
        .take(FAMILIES)
        .map(ToString::to_string)
        .chain(more);
    lines.extend(listed.enumerate().map(|(place, family)| {
        format!("  {:11}{family}", if place == 0 { "made of" } else { "" })
    }));
    lines.extend(
        answer
            .note
            .iter()
            .map(|note| format!("  note       {note}")),
    );
    lines
        .iter()
        .try_for_each(|line| writeln!(out, "{}", printable(line)))
}
