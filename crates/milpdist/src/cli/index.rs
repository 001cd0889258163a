use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::options::{LabelOptions, PATHS};
use super::output::Destination;
use super::session::Session;
use crate::text::counted;
use crate::{IndexSettings, Indexed, Source};

/// Build, refresh or merge an index, which any command takes as a PATH
#[derive(Args)]
#[command(
    after_help = "Running it again reads only new and changed files, and drops only the files that are gone from a \
folder that is named again. A tag follows its model when a file is renamed or compressed. --labels gives each entry \
its class as its tag, and needs no model files.

Examples:
  milpdist index instances/ -o library.idx
  milpdist index shard-1.idx shard-2.idx -o library.idx
  milpdist index --labels labels.csv -o library.idx
  milpdist index library.idx@chosen.txt -o part.idx"
)]
pub struct BuildIndex {
    #[arg(help = PATHS, required_unless_present_any = ["labels", "prune"], value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The index to create or update
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Text to keep with each of these model files, which `knn` and `show` print
    #[arg(long, value_name = "TEXT", conflicts_with = "labels")]
    tag: Option<String>,
    #[command(flatten)]
    labels: LabelOptions,
    /// Also drop every entry whose file no longer exists, as after a folder was renamed or deleted
    #[arg(long)]
    prune: bool,
}

impl BuildIndex {
    pub fn run(&self, session: &Session) -> Result<()> {
        let path = &self.output;
        ensure!(
            path.as_os_str() != "-",
            "an index cannot go to standard output; name a file"
        );
        Destination::check_name(path)?;
        let settings = IndexSettings {
            tag: self.tag.clone(),
            labels: self.labels.file(),
            prune: self.prune,
        };
        let Indexed {
            instances,
            added,
            updated,
            merged,
            removed,
            unchanged,
            spared,
            unsettled,
            labelled,
            warnings,
        } = session
            .signals
            .hold(|| crate::index(&Source::paths(&self.paths), path, &settings, session))??;
        for warning in warnings {
            session.say(format_args!("warning: {warning}"));
        }
        if spared > 0 {
            session.say(format_args!(
                "note: kept {} with no file, because of the errors above",
                counted(spared, "instance")
            ));
        }
        if unsettled > 0 {
            session.say(format_args!(
                "note: kept {} with no file found, because the index may have moved without them; \
                 name their folders in a run, or if they are gone, list the others and run \
                 `milpdist index INDEX@LIST -o NEW`",
                counted(unsettled, "instance")
            ));
        }
        if settings.labels.is_some() {
            let changed = counted(labelled, "tag");
            session.say(format_args!("note: the labels changed {changed}"));
        }
        session.say(format_args!(
            "{}: {} ({added} added, {updated} updated, {merged} merged, {removed} removed, {unchanged} unchanged)",
            path.display(),
            counted(instances, "instance"),
        ));
        Ok(())
    }
}
