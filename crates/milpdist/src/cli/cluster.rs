use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::options::{ClusterOptions, MetricOptions, PATHS};
use super::output::{Format, Records, estimate, print};
use super::session::Session;
use crate::text::{counted, figure, printable};
use crate::{Clusters, Member, Source};

/// Partition instances into clusters, each around a medoid
#[derive(Args)]
#[command(
    after_help = "The medoids are a representative sample of the set. For a varied one, see `milpdist select`.

Examples:
  milpdist cluster instances/
  milpdist cluster library.idx -k 20 --format csv
  milpdist cluster instances/ --metric extended --within auto"
)]
pub struct Cluster {
    #[arg(help = PATHS, required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    clusters: ClusterOptions,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    metric: MetricOptions,
}

impl Cluster {
    pub fn run(&self, session: &Session) -> Result<()> {
        let settings = self.clusters.settings(&self.metric);
        let clusters = crate::cluster(&Source::paths(&self.paths), &settings, session)?;
        print(session, |out| match self.format {
            Format::Table => write_clusters(&clusters, out),
            format => Records::of(["file", "cluster", "medoid", "distance"], &clusters.members)
                .write(format, out),
        })?;
        session.say(clusters.choice());
        session.say(format_args!(
            "loss {}, silhouette {}",
            figure(clusters.loss),
            estimate(clusters.silhouette, clusters.estimated)
        ));
        Ok(())
    }
}

/// Each cluster under a heading, from its medoid outwards.
fn write_clusters(clusters: &Clusters, out: &mut impl Write) -> io::Result<()> {
    let ordered: Vec<&Member> = clusters
        .order
        .iter()
        .map(|&item| &clusters.members[item])
        .collect();
    for members in ordered.chunk_by(|a, b| a.cluster == b.cluster) {
        let Member {
            cluster, medoid, ..
        } = members[0];
        let gap = if *cluster == 1 { "" } else { "\n" };
        let size = counted(members.len(), "instance");
        writeln!(
            out,
            "{gap}cluster {cluster}: {size}, medoid {}",
            printable(medoid)
        )?;
        Records::of(["distance", "file"], members).write(Format::Table, out)?;
    }
    Ok(())
}
