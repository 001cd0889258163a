use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::options::{ClusterOptions, LabelOptions, MetricOptions, PATHS};
use super::output::{Destination, estimate};
use super::session::Session;
use crate::{ReportSettings, Source};

/// Draw a set in one HTML page that works offline: a map, a heat map and the clusters
#[derive(Args)]
#[command(
    after_help = "The map can be coloured by the classes in --labels, or else by subfolder.

Examples:
  milpdist report instances/ -o report.html
  milpdist report instances/ --labels labels.csv -o report.html --coordinates map.csv"
)]
pub struct Report {
    #[arg(help = PATHS, required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// Also write the map's coordinates, as CSV
    #[arg(long, value_name = "FILE")]
    coordinates: Option<PathBuf>,
    #[command(flatten)]
    labels: LabelOptions,
    #[command(flatten)]
    clusters: ClusterOptions,
    #[command(flatten)]
    metric: MetricOptions,
}

impl Report {
    pub fn run(&self, session: &Session) -> Result<()> {
        let destination = |path: &PathBuf| {
            Destination::new(Some(path), self.paths.iter().chain(&self.labels.labels))
        };
        let output = destination(&self.output)?;
        let coordinates_file = self.coordinates.as_ref().map(destination).transpose()?;
        ensure!(
            coordinates_file.as_ref() != Some(&output),
            "--coordinates and --output must be two files"
        );

        let settings = ReportSettings {
            clusters: self.clusters.settings(&self.metric),
            labels: self.labels.file(),
        };
        let report = crate::report(&Source::paths(&self.paths), &settings, session)?;
        session.bar.clear();
        output.write(session, |out| Ok(out.write_all(report.html.as_bytes())?))?;
        if let Some(file) = coordinates_file {
            file.write(session, |out| {
                Ok(out.write_all(report.coordinates.as_bytes())?)
            })?;
        }
        session.say(report.clusters.choice());
        let stress = estimate(report.stress, report.clusters.estimated);
        session.say(format_args!("stress {stress}"));
        Ok(())
    }
}
