//! Reading that can be cancelled.

use std::io::{self, Read};

use milp_progress::Progress;

/// The most bytes that are read between two checks for cancellation.
const STRETCH: usize = 1 << 20;

/// A stream that fails once the job is cancelled.
pub(super) struct Watched<'a, R>(pub(super) R, pub(super) &'a dyn Progress);

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.check().map_err(io::Error::other)?;
        let length = buffer.len().min(STRETCH);
        self.0.read(&mut buffer[..length])
    }
}
