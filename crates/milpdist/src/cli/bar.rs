//! A progress bar that shows only on a terminal, and only once a stage has taken a while.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// A stage shows its progress once it has taken this long.
const DELAY: Duration = Duration::from_millis(300);

pub struct Bar(Option<Mutex<Stage>>);

struct Stage {
    activity: &'static str,
    bar: ProgressBar,
}

impl Default for Bar {
    fn default() -> Self {
        let stage = || {
            Mutex::new(Stage {
                activity: "",
                bar: ProgressBar::hidden(),
            })
        };
        Self(io::stderr().is_terminal().then(stage))
    }
}

impl Bar {
    fn stage(&self) -> Option<MutexGuard<'_, Stage>> {
        Some(
            self.0
                .as_ref()?
                .lock()
                .unwrap_or_else(PoisonError::into_inner),
        )
    }

    pub fn describe(&self, activity: &'static str) {
        if let Some(mut stage) = self.stage() {
            stage.activity = activity;
        }
    }

    /// A stage of unknown length shows the time that it has taken.
    pub fn start(&self, steps: u64) {
        let Some(mut stage) = self.stage() else {
            return;
        };
        let template = if steps == 0 {
            "{msg} {elapsed}"
        } else {
            "{msg} {wide_bar} {percent:>3}% {eta:>4} left"
        };
        stage.bar = ProgressBar::with_draw_target(Some(steps), ProgressDrawTarget::hidden())
            .with_style(
                ProgressStyle::with_template(template)
                    .unwrap_or_else(|_| ProgressStyle::default_bar()),
            )
            .with_message(stage.activity)
            .with_finish(ProgressFinish::AndClear);
        if steps == 0 {
            stage.bar.set_draw_target(ProgressDrawTarget::stderr());
            stage.bar.enable_steady_tick(DELAY);
        }
    }

    pub fn advance(&self, steps: u64) {
        let Some(stage) = self.stage() else { return };
        stage.bar.inc(steps);
        if stage.bar.is_hidden() && stage.bar.length().is_some() && stage.bar.elapsed() > DELAY {
            stage.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }

    /// Takes the bar off the terminal until the next stage.
    pub fn clear(&self) {
        if let Some(mut stage) = self.stage() {
            stage.bar = ProgressBar::hidden();
        }
    }

    /// Takes the bar off the terminal while `print` writes to it.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.stage().map(|stage| stage.bar.clone()) {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}
