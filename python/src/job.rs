//! Running a call of the library while Python goes on.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::Duration;

use milpdist::{Error, Listener};
use pyo3::prelude::*;

use crate::error::{exception, wrong_setting};
use crate::pool::Pool;
use crate::settings::optional_count;
use crate::watcher::Watcher;

/// How often signals are handled and progress is reported.
const POLL: Duration = Duration::from_millis(50);

/// How long an interrupted job is waited for. Some steps, such as one transport, cannot be
/// cancelled; the job then ends in the background, and its result is dropped.
const GRACE: Duration = Duration::from_millis(300);

/// As on the command line.
const MAX_THREADS: usize = 1024;

/// How to run a call: the arguments `errors`, `threads` and `progress`.
#[derive(FromPyObject)]
pub struct Job<'py> {
    errors: Bound<'py, PyAny>,
    threads: Bound<'py, PyAny>,
    progress: Option<Bound<'py, PyAny>>,
}

impl<'py> Job<'py> {
    pub fn py(&self) -> Python<'py> {
        self.errors.py()
    }

    /// Runs `work` on other threads, with the GIL released. An exception from a signal handler or
    /// from `progress` cancels it.
    pub fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&dyn Listener) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let py = self.py();
        let watcher = Arc::new(Watcher::new(self.skips_unreadable()?));
        let threads = optional_count("threads", &self.threads)?;
        if threads.is_some_and(|threads| threads.get() > MAX_THREADS) {
            return Err(wrong_setting(
                "threads",
                format!("must be at most {MAX_THREADS}"),
            ));
        }
        let pool = Pool::take(py, threads)?;
        let (sender, mut receiver) = sync_channel(1);
        let listener = watcher.clone();
        pool.spawn(move || {
            // Rayon would abort the process on a panic. After an interruption nobody receives.
            let _ = sender.send(catch_unwind(AssertUnwindSafe(|| work(&*listener))));
        });

        let outcome = loop {
            let outcome = wait(py, &mut receiver, POLL);
            if let Err(error) = py.check_signals().and_then(|()| self.report(&watcher)) {
                watcher.cancel();
                outcome.or_else(|| wait(py, &mut receiver, GRACE));
                return Err(error);
            }
            if let Some(outcome) = outcome {
                break outcome;
            }
        };
        pool.release(py);
        watcher.issue_warnings(py)?;
        (outcome.unwrap_or_else(|panic| resume_unwind(panic))).map_err(|error| exception(py, error))
    }

    fn skips_unreadable(&self) -> PyResult<bool> {
        match self.errors.extract() {
            Ok("raise") => Ok(false),
            Ok("warn") => Ok(true),
            _ => Err(wrong_setting("errors", r#"must be "raise" or "warn""#)),
        }
    }

    fn report(&self, watcher: &Watcher) -> PyResult<()> {
        let both = self.progress.as_ref().zip(watcher.stage());
        both.map_or(Ok(()), |(progress, stage)| progress.call1(stage).map(drop))
    }
}

fn wait<T: Send>(py: Python<'_>, receiver: &mut Receiver<T>, time: Duration) -> Option<T> {
    py.detach(move || receiver.recv_timeout(time).ok())
}
