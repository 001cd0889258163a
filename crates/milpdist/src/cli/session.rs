//! What goes to standard error (progress, notes, warnings and errors), and the exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};

use milp_metric::io::Warning;
use milp_metric::{LoadError, Progress};

use super::bar::Bar;
use super::signals::Signals;
use crate::text::printable;
use crate::{Listener, Note};

/// Warnings past this many are only counted.
const WARNINGS_SHOWN: usize = 4;

/// The exit status after an error, and after a finding that `--check` asked about.
const FAILED: u8 = 1;
const CHECK_FAILED: u8 = 3;

pub struct Session {
    pub bar: Bar,
    pub signals: Signals,
    status: AtomicU8,
    warnings: AtomicUsize,
    warnings_shown: usize,
}

impl Session {
    pub fn new(all_warnings: bool) -> Self {
        Self {
            bar: Bar::default(),
            signals: Signals::default(),
            status: AtomicU8::new(0),
            warnings: AtomicUsize::new(0),
            warnings_shown: if all_warnings {
                usize::MAX
            } else {
                WARNINGS_SHOWN
            },
        }
    }

    /// Prints a line on standard error.
    pub fn say(&self, message: impl Display) {
        self.bar.clear();
        // If standard error cannot be written, there is nowhere to say so.
        let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
    }

    /// Reports a failure that does not stop the command, but sets its exit status.
    pub fn error(&self, message: impl Display) {
        self.status.store(FAILED, Relaxed);
        self.say(format_args!("error: {message}"));
    }

    /// Sets the exit status for a finding, unless there was an error.
    pub fn fail_check(&self) {
        let _ = self
            .status
            .compare_exchange(0, CHECK_FAILED, Relaxed, Relaxed);
    }

    /// Returns the exit status.
    pub fn finish(self) -> u8 {
        let hidden = self
            .warnings
            .load(Relaxed)
            .saturating_sub(self.warnings_shown);
        if hidden > 0 {
            self.say(format_args!(
                "warning: and {hidden} more; --all-warnings shows them"
            ));
        }
        self.bar.clear();
        self.status.into_inner()
    }
}

impl Progress for Session {
    fn describe(&self, activity: &'static str) {
        self.bar.describe(activity);
    }

    fn start(&self, steps: u64) {
        self.bar.start(steps);
    }

    fn advance(&self, steps: u64) {
        self.bar.advance(steps);
    }

    fn is_cancelled(&self) -> bool {
        let pending = self.signals.is_pending();
        if pending {
            self.bar.clear();
        }
        pending
    }
}

impl Listener for Session {
    fn unreadable(&self, error: LoadError) -> Result<(), LoadError> {
        self.error(error);
        Ok(())
    }

    fn warning(&self, name: &str, warning: &Warning) {
        if self.warnings.fetch_add(1, Relaxed) < self.warnings_shown {
            self.say(format_args!("warning: {name}: {warning}"));
        }
    }

    fn note(&self, note: &Note) {
        let kind = if matches!(note, Note::Unlabelled { .. } | Note::Unsigned { .. }) {
            "warning"
        } else {
            "note"
        };
        self.say(format_args!("{kind}: {note}"));
    }
}
