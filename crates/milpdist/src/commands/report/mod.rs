mod labels;
mod page;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use milp_metric::{Entry, Form, Inputs, Metric};
use milp_space::{Clustering, Map};
use serde_json::json;

use self::labels::Labels;
use self::page::Page;
use super::cluster::ClusterOptions;
use crate::options::{Measuring, MetricOptions};
use crate::output::{Destination, Format, Records};
use crate::session::Session;

/// Draw a set in one HTML page that works offline: a map, a heat map and the clusters
#[derive(Args)]
#[command(after_help = "Examples:
  milpdist report instances/ -o report.html
  milpdist report instances/ --labels labels.csv -o report.html --coordinates map.csv")]
pub struct Report {
    /// Model files, folders, indexes, @LISTs, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// Also write the map's coordinates, as CSV
    #[arg(long, value_name = "FILE")]
    coordinates: Option<PathBuf>,
    /// Colour the map by the classes in a CSV with the columns `file` and `class`
    #[arg(long, value_name = "CSV")]
    labels: Option<PathBuf>,
    /// The column of the labels that holds the class
    #[arg(
        long,
        value_name = "COLUMN",
        default_value = "class",
        requires = "labels"
    )]
    class: String,
    #[command(flatten)]
    clusters: ClusterOptions,
    #[command(flatten)]
    pub metric: MetricOptions,
}

impl Measuring for Report {
    fn run<F: Form>(&self, metric: &Metric, session: &Session) -> Result<()> {
        let destination =
            |path: &PathBuf| Destination::new(Some(path), self.paths.iter().chain(&self.labels));
        let output = destination(&self.output)?;
        let coordinates_file = self.coordinates.as_ref().map(destination).transpose()?;
        ensure!(
            coordinates_file.as_ref() != Some(&output),
            "--coordinates and --output must be two files"
        );

        let (entries, forms) = session.load::<F>(Inputs::new(&self.paths).with_content_hashes())?;
        let labels = match &self.labels {
            Some(file) => Labels::read(file, &self.class, &self.paths, &entries, session)?,
            None => Labels::by_folder(&entries),
        };
        let (space, clustering, account) = self.clusters.run(&forms, metric, session)?;
        let map = session.during("mapping", || space.map());
        let coordinates = coordinates(&entries, &labels, &clustering, &map)?;
        let page = Page {
            entries: &entries,
            forms: &forms,
            labels: &labels,
            metric: self.metric.description(),
            space: &space,
            clustering: &clustering,
            account: &account,
            map: &map,
            coordinates: &coordinates,
        };
        output.write(|out| page.write(out))?;
        if let Some(file) = coordinates_file {
            file.write(|out| Ok(out.write_all(coordinates.as_bytes())?))?;
        }
        session.note(&account.choice);
        session.note(format_args!("stress {:?}", map.stress));
        Ok(())
    }
}

/// The map as CSV.
fn coordinates(
    entries: &[Entry],
    labels: &Labels,
    clustering: &Clustering,
    map: &Map,
) -> Result<String> {
    let mut records = Records::new(["file", "x", "y", "cluster", "label"]);
    for (item, (entry, [x, y])) in entries.iter().zip(&map.coordinates).enumerate() {
        records.push([
            json!(entry.name),
            json!(x),
            json!(y),
            json!(clustering.labels[item] + 1),
            json!(labels.of[item]),
        ]);
    }
    let mut csv = Vec::new();
    records.write(Format::Csv, &mut csv)?;
    Ok(String::from_utf8(csv)?)
}
