use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use milp_metric::{Index, IndexError, Inputs, Refresh};

use crate::output::Destination;
use crate::session::Session;

/// Build, refresh or merge an index, which any command takes as a PATH
#[derive(Args)]
#[command(
    after_help = "Running it again reads only new and changed files, and drops only the files that are gone from a \
folder that is named again.

Examples:
  milpdist index instances/ -o library.idx
  milpdist index shard-1.idx shard-2.idx -o library.idx"
)]
pub struct BuildIndex {
    /// Model files, folders, other indexes, @LISTs, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The index to create or update
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Text to keep with each of these files, which `knn` and `show` print
    #[arg(long, value_name = "TEXT")]
    tag: Option<String>,
    /// First drop every entry whose file no longer exists, as after a folder was renamed or deleted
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
        let exists = path
            .metadata()
            .is_ok_and(|file| !file.is_file() || file.len() > 0);
        let mut index = match exists.then(|| {
            if path.is_file() {
                Index::open(path)
            } else {
                Err(IndexError::NotAnIndex { path: path.clone() })
            }
        }) {
            None => Index::new(),
            Some(Err(error @ IndexError::NotAnIndex { .. })) => {
                bail!("{error}; it is never overwritten, so give the index another name")
            }
            Some(opened) => opened?,
        };

        let pruned = if self.prune { index.prune()? } else { 0 };

        let mut refresh = index.refresh(
            Inputs::new(&self.paths),
            self.tag.as_deref(),
            &session.progress("reading"),
        )?;
        refresh
            .warnings
            .iter()
            .for_each(|(name, warnings)| session.warn(name, warnings));
        refresh.errors.iter().for_each(|error| session.error(error));
        ensure!(exists || !index.is_empty(), "there is no instance to index");
        refresh.removed += pruned;
        if refresh.changed() {
            index.save(path)?;
        }
        let Refresh {
            added,
            updated,
            merged,
            removed,
            unchanged,
            ..
        } = refresh;
        let noun = if index.len() == 1 {
            "instance"
        } else {
            "instances"
        };
        session.note(format_args!(
            "{}: {} {noun} ({added} added, {updated} updated, {merged} merged, {removed} removed, {unchanged} unchanged)",
            path.display(),
            index.len(),
        ));
        Ok(())
    }
}
