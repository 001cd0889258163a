use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use milp_metric::{Entry, Form, Inputs, Metric};
use milp_space::{Clustering, Space};
use serde_json::json;

use crate::options::{Measuring, MetricOptions};
use crate::output::{Destination, Format, Records, printable};
use crate::session::Session;
use crate::set::{Set, counted};

/// Partition instances into clusters, each around a medoid
#[derive(Args)]
#[command(
    after_help = "The medoids are a representative sample of the set. For a varied one, see `milpdist select`.

Examples:
  milpdist cluster instances/
  milpdist cluster library.idx -k 20 --format csv"
)]
pub struct Cluster {
    /// Model files, folders, indexes, @LISTs, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    clusters: ClusterOptions,
    /// How to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    pub metric: MetricOptions,
}

/// The options that choose a clustering.
#[derive(Args)]
pub struct ClusterOptions {
    /// How many clusters [default: the number with the best silhouette]
    #[arg(short, value_name = "N")]
    k: Option<NonZero<usize>>,
    /// Without -k, the most clusters to try
    #[arg(long, value_name = "N", default_value = "50", conflicts_with = "k")]
    max_k: NonZero<usize>,
    /// The seed of the random starts
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl ClusterOptions {
    /// Computes the distances between `forms` and clusters them.
    pub fn run<F: Form>(
        &self,
        forms: &[F],
        metric: &Metric,
        session: &Session,
    ) -> Result<(Space, Clustering, Account)> {
        let k = self.k.map(NonZero::get);
        ensure!(
            k.is_none_or(|k| k <= forms.len()),
            "-k asks for more clusters than the {}; lower it, or leave it out",
            counted(forms.len(), "instance"),
        );
        let space = Set::new(forms).space(metric, session)?;
        let clustering = session.during("clustering", || match k {
            Some(k) => space.cluster(k, self.seed),
            None => space.cluster_by_silhouette(self.max_k.get(), self.seed),
        })?;
        let (found, tried) = (
            clustering.medoids.len(),
            self.max_k.get().min(space.points()),
        );
        let reason = match k {
            Some(k) if k == found => String::new(),
            Some(k) => format!(
                ", not {k}: the set has only {}",
                counted(found, "distinct structure")
            ),
            None if space.points() == 1 => {
                ", as the set has one structure and so no silhouette to choose by".into()
            }
            None if found == tried && tried < space.points() => {
                ", chosen by silhouette; that is the most tried, and a larger --max-k may do better"
                    .into()
            }
            None => format!(", chosen by silhouette from 2 to {tried}"),
        };
        let account = Account {
            choice: format!("k = {found}{reason}"),
            silhouette: space.silhouette(&clustering)?,
        };
        Ok((space, clustering, account))
    }
}

/// How a clustering came about.
pub struct Account {
    /// The number of clusters and the reason for it, in words.
    pub choice: String,
    pub silhouette: f64,
}

impl Measuring for Cluster {
    fn run<F: Form>(&self, metric: &Metric, session: &Session) -> Result<()> {
        let (entries, forms) = session.load::<F>(Inputs::new(&self.paths))?;
        let (space, clustering, account) = self.clusters.run(&forms, metric, session)?;
        Destination::STANDARD_OUTPUT.write(|out| {
            if self.format == Format::Table {
                return write_clusters(&entries, &space, &clustering, out);
            }
            let mut records = Records::new(["file", "cluster", "medoid", "distance"]);
            for (item, (entry, &cluster)) in entries.iter().zip(&clustering.labels).enumerate() {
                let medoid = clustering.medoids[cluster];
                records.push([
                    json!(entry.name),
                    json!(cluster + 1),
                    json!(entries[medoid].name),
                    json!(space.distance(item, medoid)),
                ]);
            }
            Ok(records.write(self.format, out)?)
        })?;
        session.note(account.choice);
        session.note(format_args!(
            "loss {:?}, silhouette {:?}",
            clustering.loss, account.silhouette
        ));
        Ok(())
    }
}

/// Each cluster under a heading, from its medoid outwards.
fn write_clusters(
    entries: &[Entry],
    space: &Space,
    clustering: &Clustering,
    out: &mut impl Write,
) -> Result<()> {
    let order = space.cluster_order(clustering)?;
    for (cluster, members) in order
        .chunk_by(|&a, &b| clustering.labels[a] == clustering.labels[b])
        .enumerate()
    {
        let medoid = clustering.medoids[cluster];
        let (gap, size) = (
            if cluster == 0 { "" } else { "\n" },
            counted(members.len(), "instance"),
        );
        writeln!(
            out,
            "{gap}cluster {}: {size}, medoid {}",
            cluster + 1,
            printable(&entries[medoid].name)
        )?;
        let mut records = Records::new(["distance", "file"]);
        members.iter().for_each(|&item| {
            records.push([
                json!(space.distance(item, medoid)),
                json!(entries[item].name),
            ])
        });
        records.write(Format::Table, out)?;
    }
    Ok(())
}
