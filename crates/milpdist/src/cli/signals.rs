//! Ctrl-C and SIGTERM, held back while a temporary file exists.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

#[derive(Default)]
pub struct Signals {
    /// The number of a signal that is being held back, or zero.
    received: Arc<AtomicUsize>,
    /// Whether the next signal ends the process at once.
    fatal: Arc<AtomicBool>,
    registered: AtomicBool,
}

impl Signals {
    /// Whether the running job should stop.
    pub fn is_pending(&self) -> bool {
        self.received.load(SeqCst) != 0
    }

    /// Runs `work`, which must stop soon after [`is_pending`](Self::is_pending) and clean up as it
    /// does. The signal then ends the process as it would have. A second one does so at once.
    pub fn hold<T>(&self, work: impl FnOnce() -> T) -> io::Result<T> {
        self.fatal.store(false, SeqCst);
        if !self.registered.swap(true, SeqCst) {
            for signal in [SIGINT, SIGTERM] {
                flag::register_conditional_default(signal, self.fatal.clone())?;
                flag::register(signal, self.fatal.clone())?;
                flag::register_usize(signal, self.received.clone(), signal as usize)?;
            }
        }
        let result = work();
        self.fatal.store(true, SeqCst);
        match self.received.load(SeqCst) {
            0 => Ok(result),
            signal => low_level::emulate_default_handler(signal as i32).map(|()| result),
        }
    }
}
