//! Everything that goes to standard error: progress, notes, warnings and errors; and the exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use milp_metric::io::Warning;
use milp_metric::{Entry, Form, Inputs, LoadError, Loaded, Progress};

use crate::output::printable;

/// Warnings past this many are only counted.
const WARNINGS_SHOWN: usize = 4;

/// A job shows its progress once it has taken this long.
const PATIENCE: Duration = Duration::from_millis(300);

pub struct Session {
    failed: AtomicBool,
    warnings: AtomicUsize,
    warnings_shown: usize,
}

impl Session {
    pub fn new(all_warnings: bool) -> Self {
        let warnings_shown = if all_warnings {
            usize::MAX
        } else {
            WARNINGS_SHOWN
        };
        Self {
            failed: AtomicBool::new(false),
            warnings: AtomicUsize::new(0),
            warnings_shown,
        }
    }

    /// Says something that is not a result.
    pub fn note(&self, message: impl Display) {
        // With nowhere to report to, a failure to report can only be ignored.
        let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
    }

    /// Reports a failure that does not stop the command, but sets its exit status.
    pub fn error(&self, message: impl Display) {
        self.failed.store(true, Relaxed);
        self.note(format_args!("error: {message}"));
    }

    pub fn warn(&self, name: &str, warnings: &[Warning]) {
        for warning in warnings {
            if self.warnings.fetch_add(1, Relaxed) < self.warnings_shown {
                self.note(format_args!("warning: {name}: {warning}"));
            }
        }
    }

    /// A progress bar that shows only on a terminal, and goes when it is dropped.
    pub fn progress(&self, job: &'static str) -> Bar {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {eta:>4} left");
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden())
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_message(job)
            .with_finish(ProgressFinish::AndClear);
        Bar {
            bar,
            shown: AtomicBool::new(false),
        }
    }

    /// Does `work`, which cannot tell how far it has got, while a terminal shows the time it has taken.
    pub fn during<T>(&self, job: &'static str, work: impl FnOnce() -> T) -> T {
        let style = ProgressStyle::with_template("{msg} {elapsed}");
        let spinner = ProgressBar::new_spinner()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
            .with_message(job)
            .with_finish(ProgressFinish::AndClear);
        spinner.enable_steady_tick(PATIENCE);
        work()
    }

    /// Reports each failure and warning, and returns what was read.
    ///
    /// # Errors
    ///
    /// If nothing was.
    pub fn keep<T>(
        &self,
        outcomes: Vec<Result<Loaded<T>, LoadError>>,
    ) -> Result<(Vec<Entry>, Vec<T>)> {
        let (mut entries, mut values) = (Vec::new(), Vec::new());
        for outcome in outcomes {
            match outcome {
                Ok(loaded) => {
                    self.warn(&loaded.entry.name, &loaded.warnings);
                    entries.push(loaded.entry);
                    values.push(loaded.value);
                }
                Err(error) => self.error(error),
            }
        }
        ensure!(!entries.is_empty(), "there is no instance to work on");
        Ok((entries, values))
    }

    /// The entries and forms of the inputs that can be read, as for [`keep`](Self::keep).
    pub fn load<F: Form>(&self, inputs: Inputs) -> Result<(Vec<Entry>, Vec<F>)> {
        let outcomes = inputs.forms(&self.progress("reading"));
        self.keep(outcomes)
    }

    pub fn finish(self) -> ExitCode {
        let hidden = self
            .warnings
            .load(Relaxed)
            .saturating_sub(self.warnings_shown);
        if hidden > 0 {
            self.note(format_args!(
                "warning: and {hidden} more; --all-warnings shows them"
            ));
        }
        if self.failed.into_inner() {
            ExitCode::FAILURE
        } else {
            ExitCode::SUCCESS
        }
    }
}

pub struct Bar {
    bar: ProgressBar,
    shown: AtomicBool,
}

impl Bar {
    /// Takes the bar off the terminal while `print` writes to it.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Progress for Bar {
    fn start(&self, steps: u64) {
        self.bar.set_position(0);
        self.bar.reset_eta();
        self.bar.set_length(steps);
    }

    fn advance(&self, steps: u64) {
        self.bar.inc(steps);
        if !self.shown.load(Relaxed) && self.bar.elapsed() > PATIENCE {
            self.shown.store(true, Relaxed);
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
}
