#![doc = include_str!("../README.md")]

use std::fmt;

/// Hears how a long job is going, from any thread, and can stop it. `()` is the listener that does
/// nothing.
pub trait Progress: Sync {
    /// Names the activity of the stages that follow, such as `reading` or `comparing`.
    fn describe(&self, _activity: &'static str) {}

    /// A stage with `steps` steps begins. Zero means that their number is not known.
    fn start(&self, steps: u64);

    /// `steps` more of them are done.
    fn advance(&self, steps: u64);

    /// Whether the job should stop. It is asked often, so it should be cheap. Once true, it must
    /// stay true.
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// Helpers for the job that reports to a listener.
impl dyn Progress + '_ {
    /// Begins a stage of `activity` with `steps` steps.
    pub fn begin(&self, activity: &'static str, steps: u64) {
        self.describe(activity);
        self.start(steps);
    }

    /// Reports `steps` more steps, and returns an error if the job should stop.
    pub fn step(&self, steps: u64) -> Result<(), Cancelled> {
        self.advance(steps);
        self.check()
    }

    /// An error if the job should stop.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() {
            Err(Cancelled)
        } else {
            Ok(())
        }
    }
}

impl Progress for () {
    fn start(&self, _: u64) {}

    fn advance(&self, _: u64) {}
}

/// A job stopped because its [`Progress`] asked it to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

impl fmt::Display for Cancelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("cancelled")
    }
}

impl std::error::Error for Cancelled {}
