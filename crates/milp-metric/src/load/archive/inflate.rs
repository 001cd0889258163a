//! Inflating a tar on one thread while another reads it.

use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};
use std::{panic, thread};

use ruzstd::decoding::StreamingDecoder;

const BUFFER: usize = 1 << 16;

/// The most memory that an xz header may ask for, as for a model file.
const XZ_MEMORY_KIB: u32 = 256 << 10;

/// Whether a file that begins so is gzip, bzip2, xz or zstd.
pub(super) fn is_compressed(head: &[u8]) -> bool {
    let starts: [&[u8]; 4] = [b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"];
    starts.iter().any(|start| head.starts_with(start)) || head.get(1..4) == Some(b"\x2a\x4d\x18")
}

/// Gives `consume` what `source` inflates to. Checksums come last, so only the result says whether
/// that was sound.
pub(super) fn inflated<T>(
    source: impl Read + Send,
    consume: impl FnOnce(&mut dyn Read) -> io::Result<T>,
) -> io::Result<T> {
    let (reader, writer) = io::pipe()?;
    thread::scope(|scope| {
        let inflater = thread::Builder::new().spawn_scoped(scope, || {
            let mut sink = BufWriter::with_capacity(BUFFER, writer);
            inflate(BufReader::with_capacity(BUFFER, source), &mut sink).and(sink.flush())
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

/// Parallel compressors write many pieces, and tar may fill the last block with zeros.
fn inflate(mut source: impl BufRead, sink: &mut impl Write) -> io::Result<()> {
    while let Some(&first) = source.fill_buf()?.first() {
        let source = &mut source;
        match first {
            0 => source.consume(1),
            0x1f => _ = io::copy(&mut flate2::bufread::GzDecoder::new(source), sink)?,
            b'B' => _ = io::copy(&mut bzip2::bufread::BzDecoder::new(source), sink)?,
            0xfd => {
                let mut stream = lzma_rust2::XzReader::new_mem_limit(source, true, XZ_MEMORY_KIB);
                io::copy(&mut stream, sink)?;
            }
            // A zstd frame that is to be skipped.
            0x50..=0x5f => {
                let mut header = [[0; 4]; 2];
                source.read_exact(header.as_flattened_mut())?;
                let length = u32::from_le_bytes(header[1]).into();
                if io::copy(&mut source.take(length), &mut io::sink())? < length {
                    return Err(ErrorKind::UnexpectedEof.into());
                }
            }
            _ => {
                let mut frame = StreamingDecoder::new(source).map_err(io::Error::other)?;
                io::copy(&mut frame, sink)?;
                let stated = frame.decoder.get_checksum_from_data();
                if stated.is_some() && stated != frame.decoder.get_calculated_checksum() {
                    return Err(io::Error::other("wrong zstd checksum"));
                }
            }
        }
    }
    Ok(())
}
