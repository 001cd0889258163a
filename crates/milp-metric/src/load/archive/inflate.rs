//! Inflating a tar on one thread while another reads it.

use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Write};
use std::{panic, thread};

use milp_io::decompress;

const BUFFER: usize = 1 << 16;

/// Whether a file that starts with `head` is gzip, bzip2, xz or zstd.
pub(super) fn is_compressed(head: &[u8]) -> bool {
    matches!(decompress(head), Ok(Some(_)))
}

/// Gives `consume` the decompressed bytes of `source`. The checksum comes at the end, so the caller
/// must discard what it read if this returns an error.
pub(super) fn inflated<T>(
    source: impl Read + Send,
    consume: impl FnOnce(&mut dyn Read) -> io::Result<T>,
) -> io::Result<T> {
    let (reader, writer) = io::pipe()?;
    thread::scope(|scope| {
        let inflater = thread::Builder::new().spawn_scoped(scope, || {
            let mut sink = BufWriter::with_capacity(BUFFER, writer);
            let text = decompress(BufReader::with_capacity(BUFFER, source))?;
            io::copy(&mut text.ok_or(ErrorKind::InvalidData)?, &mut sink).and(sink.flush())
        })?;
        let outcome = consume(&mut BufReader::with_capacity(BUFFER, reader));
        match inflater
            .join()
            .unwrap_or_else(|it| panic::resume_unwind(it))
        {
            Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(cause),
            _ => outcome,
        }
    })
}
