//! The listener of a job, which keeps what it hears for the Python thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use milpdist::io::{Warning, WarningKind};
use milpdist::metric::LoadError;
use milpdist::{Listener, Note, Progress};
use pyo3::prelude::*;

use crate::error::warn;

#[derive(Default)]
pub struct Watcher {
    skips_unreadable: bool,
    cancelled: AtomicBool,
    done: AtomicU64,
    heard: Mutex<Heard>,
}

#[derive(Default)]
struct Heard {
    activity: &'static str,
    steps: u64,
    /// The first warning of each kind, and the files that have that kind.
    warnings: Vec<(WarningKind, String, Vec<String>)>,
    /// Each error, and the input that it is about.
    skipped: Vec<(String, Option<String>)>,
    notes: Vec<String>,
}

impl Watcher {
    pub fn new(skips_unreadable: bool) -> Self {
        Self {
            skips_unreadable,
            ..Self::default()
        }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// The activity, its steps so far and all its steps, once a stage has begun.
    pub fn stage(&self) -> Option<(&'static str, u64, u64)> {
        let Heard {
            activity, steps, ..
        } = *self.heard();
        (!activity.is_empty()).then(|| (activity, self.done.load(Relaxed), steps))
    }

    /// Issues what it has heard as Python warnings.
    pub fn issue_warnings(&self, py: Python<'_>) -> PyResult<()> {
        let Heard {
            warnings,
            skipped,
            notes,
            ..
        } = std::mem::take(&mut *self.heard());
        for (_, first, files) in warnings {
            let message = match files.len() {
                1 => first,
                count => format!("{first}; {count} files have this"),
            };
            warn(py, "ReadWarning", &message, files)?;
        }
        for (message, input) in skipped {
            warn(py, "SkippedWarning", &message, Vec::from_iter(input))?;
        }
        (notes.iter()).try_for_each(|note| warn(py, "ResultWarning", note, Vec::new()))
    }

    fn heard(&self) -> MutexGuard<'_, Heard> {
        self.heard.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Progress for Watcher {
    fn describe(&self, activity: &'static str) {
        self.heard().activity = activity;
    }

    fn start(&self, steps: u64) {
        let mut heard = self.heard();
        heard.steps = steps;
        self.done.store(0, Relaxed);
    }

    fn advance(&self, steps: u64) {
        self.done.fetch_add(steps, Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

impl Listener for Watcher {
    fn unreadable(&self, error: LoadError) -> Result<(), LoadError> {
        if !self.skips_unreadable {
            return Err(error);
        }
        self.heard()
            .skipped
            .push((error.to_string(), error.input()));
        Ok(())
    }

    fn warning(&self, name: &str, warning: &Warning) {
        let warnings = &mut self.heard().warnings;
        match warnings.iter_mut().find(|(kind, ..)| *kind == warning.kind) {
            Some((.., files)) => files.push(name.to_owned()),
            None => warnings.push((
                warning.kind,
                format!("{name}: {warning}"),
                vec![name.to_owned()],
            )),
        }
    }

    fn note(&self, note: &Note) {
        // These two only say that a call did what its documentation promises.
        if !matches!(note, Note::OwnFiles(_) | Note::Generated(_)) {
            self.heard().notes.push(note.to_string());
        }
    }
}
