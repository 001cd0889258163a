use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use milp_eval::{Formulation, Suite};
use milp_metric::io::Format;

use super::session::Session;
use crate::{GenerateSettings, Generated};

/// Write instances of textbook formulations, to try the other commands on
#[derive(Args)]
#[command(
    after_help = "Each formulation gets a subfolder. A file is named by its formulation, size and \
seed, and one that exists is never overwritten.

Examples:
  milpdist generate instances/
  milpdist generate large/ --class bin-packing,job-shop -n 3 --size 300"
)]
pub struct Generate {
    /// The folder to write to; it is created if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Only these formulations [default: the 22 that `eval` scores]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = formulation())]
    class: Vec<Formulation>,
    /// How many instances of each
    #[arg(short = 'n', value_name = "N", default_value_t = Suite::default().per_class,
          value_parser = within(GenerateSettings::COUNTS))]
    per_class: usize,
    /// The most items, customers or periods in an instance, up to 1000; each has at least half as
    /// many. Nonzeros grow with its square
    #[arg(long, value_name = "N", default_value_t = Suite::default().size,
          value_parser = within(GenerateSettings::SIZES))]
    size: usize,
    /// The seed of each formulation's first instance; the others count on from it
    #[arg(long, value_name = "N", default_value_t = Suite::default().seed)]
    seed: u64,
    /// Write LP files instead of MPS
    #[arg(long)]
    lp: bool,
}

fn within(range: RangeInclusive<usize>) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(*range.start() as u64..=*range.end() as u64)
}

fn formulation() -> impl TypedValueParser<Value = Formulation> {
    PossibleValuesParser::new(
        Formulation::TEXTBOOK
            .iter()
            .map(|formulation| formulation.name()),
    )
    .try_map(|name| name.parse::<Formulation>())
}

impl Generate {
    pub fn run(&self, session: &Session) -> Result<()> {
        let suite = Suite {
            per_class: self.per_class,
            size: self.size,
            seed: self.seed,
        };
        let format = if self.lp { Format::Lp } else { Format::Mps };
        let settings = GenerateSettings {
            suite,
            classes: self.class.clone(),
            format,
        };
        let Generated { written, kept } = session
            .signals
            .hold(|| crate::generate(&self.folder, &settings, session))??;
        session.say(format_args!(
            "files written to {}: {written}",
            self.folder.display()
        ));
        if kept > 0 {
            session.say(format_args!(
                "files that were already there, and are unchanged: {kept}"
            ));
        }
        Ok(())
    }
}
