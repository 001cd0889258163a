//! `milpdist eval`: which instances, under which measures, printed how.

mod corpus;
mod measures;
mod print;

use anyhow::Result;
use clap::Args;

use crate::options::MetricOptions;
use crate::output::{Destination, Format};
use crate::session::Session;
use corpus::CorpusOptions;
use measures::{MeasureOptions, Needs};
use print::Scores;

/// Score how well a measure keeps classes together
#[derive(Args)]
#[command(
    after_help = "A query scores the share of its k nearest references that are in its class, \
where k is the number of references in that class. Scores are in per cent.

Examples:
  milpdist eval --all
  milpdist eval instances/ --sample --metric extended
  milpdist eval instances/ --labels labels.csv --class subclass --all --embedding gnn.csv"
)]
pub struct Eval {
    #[command(flatten)]
    corpus: CorpusOptions,
    #[command(flatten)]
    measures: MeasureOptions,
    /// List the share of each class's neighbours that every other class takes, instead of the scores
    #[arg(long)]
    confusion: bool,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    metric: MetricOptions,
}

impl Eval {
    pub fn run(&self, session: &Session) -> Result<()> {
        let measures = self.measures.chosen(&self.metric)?;
        let corpus = self.corpus.load(Needs::of(&measures), session)?;
        let protocol = &corpus.protocol;
        if protocol.skipped() > 0 {
            session.note(format_args!(
                "note: queries skipped because their class has no reference: {}",
                protocol.skipped()
            ));
        }

        let scores = measures::score(
            measures,
            &corpus,
            &self.corpus.class,
            &session.progress("scoring"),
        )?;

        let scores = Scores {
            protocol,
            scores,
            timed: self.measures.all,
        };
        Destination::STANDARD_OUTPUT.write(|out| {
            if self.confusion {
                Ok(scores.write_confusion(self.format, out)?)
            } else {
                Ok(scores.write(self.format, out)?)
            }
        })
    }
}
