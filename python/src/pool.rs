//! The threads on which a job runs.

use std::num::NonZero;
use std::process;
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// What the main thread of the command line has.
const STACK_BYTES: usize = 8 << 20;

/// The pool of the last job. It is locked only while the GIL is held, and so never during a fork.
static IDLE: Mutex<Option<Pool>> = Mutex::new(None);

/// Threads for one job at a time. Rayon's global pool would not do: a forked process has none of
/// its threads, and an interrupted job that is still winding down would hold up the next.
pub struct Pool {
    threads: ThreadPool,
    asked: Option<NonZero<usize>>,
    process: u32,
}

impl Pool {
    /// A pool of `asked` threads, or of one for each core.
    pub fn take(_: Python<'_>, asked: Option<NonZero<usize>>) -> PyResult<Self> {
        let process = process::id();
        match IDLE.lock().unwrap_or_else(PoisonError::into_inner).take() {
            // Dropping a parent's pool would take locks that its threads may have held at the fork.
            Some(pool) if pool.process != process => std::mem::forget(pool),
            Some(pool) if pool.asked == asked => return Ok(pool),
            _ => {}
        }
        let threads = ThreadPoolBuilder::new()
            .num_threads(asked.map_or(0, NonZero::get))
            .stack_size(STACK_BYTES)
            .build()
            .map_err(|error| {
                PyRuntimeError::new_err(format!("cannot start the threads: {error}"))
            })?;
        Ok(Self {
            threads,
            asked,
            process,
        })
    }

    pub fn spawn(&self, work: impl FnOnce() + Send + 'static) {
        self.threads.spawn(work);
    }

    /// Keeps it for the next job.
    pub fn release(self, _: Python<'_>) {
        *IDLE.lock().unwrap_or_else(PoisonError::into_inner) = Some(self);
    }
}
