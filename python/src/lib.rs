//! The extension module behind the Python package. It converts arguments and results, and keeps
//! Python responsive while the `milpdist` library works.

mod commands;
mod error;
mod form;
mod index;
mod job;
mod model;
mod or_tools;
mod parts;
mod pool;
mod settings;
mod source;
mod watcher;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::commands::{
        classify, cluster, distance, diversity, duplicates, eval, explain, features, generate, knn,
        matrix, report, select, show,
    };
    #[pymodule_export]
    use crate::form::{Form, form, form_of_parts, forms, small_distance};
    #[pymodule_export]
    use crate::index::{Index, index};
    #[pymodule_export]
    use crate::model::{Model, model, read, write};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line, and returns its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| milpdist::cli::run(arguments))
    }

    /// The name that results give to the file at `path`.
    #[pyfunction]
    fn name_of(path: PathBuf) -> String {
        milpdist::metric::Inputs::name_of(&path)
    }

    /// Spells out the characters that would command a terminal.
    #[pyfunction]
    fn printable(text: &str) -> String {
        milpdist::metric::printable(text).into_owned()
    }
}
