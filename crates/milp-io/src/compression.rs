//! The compressed containers, each handled by its library.

use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

/// The most memory that an xz header may ask for. `xz -9` needs 65 MiB.
const XZ_MEMORY_KIB: u32 = 256 << 10;

/// The level at which xz is written, from 0 to 9. Levels above this use a much slower search.
const XZ_PRESET: u32 = 3;

/// The most zeros that may follow the last member.
const PADDING: u64 = 256 << 20;

/// The payload of an I/O error for compressed data that is valid but exceeds a limit.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("more than the limit of {limit} {what}")]
pub(crate) struct PastLimit {
    pub what: &'static str,
    pub limit: u64,
}

/// What `source` inflates to, or `None` if the bytes in its buffer do not begin gzip, bzip2, xz or
/// zstd. Checksums come last, so the data is known to be sound only once it is read to its end.
///
/// # Errors
///
/// If `source` cannot be read.
pub fn decompress<'a>(mut source: impl BufRead + 'a) -> io::Result<Option<Box<dyn Read + 'a>>> {
    Ok(Compression::of_content(source.fill_buf()?).map(|it| it.decoder(source)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Compression {
    Gzip,
    Bzip2,
    Xz,
    Zstd,
}

impl Compression {
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gz" => Some(Self::Gzip),
            "bz2" => Some(Self::Bzip2),
            "xz" => Some(Self::Xz),
            "zst" | "zstd" => Some(Self::Zstd),
            _ => None,
        }
    }

    pub fn of_content(head: &[u8]) -> Option<Self> {
        match head {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Self::Bzip2),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Some(Self::Xz),
            // A zstd file may also start with a skippable frame.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            _ => None,
        }
    }

    /// Inflates every member of `source`, since parallel compressors write many.
    pub fn decoder<'a>(self, source: impl BufRead + 'a) -> Box<dyn Read + 'a> {
        match self {
            Self::Gzip => Box::new(Members::new(source, GzDecoder::new, GzDecoder::into_inner)),
            Self::Bzip2 => Box::new(Members::new(source, BzDecoder::new, BzDecoder::into_inner)),
            Self::Xz => Box::new(XzStreams(XzReader::new_mem_limit(
                source,
                true,
                XZ_MEMORY_KIB,
            ))),
            Self::Zstd => Box::new(ZstdFrames {
                source,
                frame: FrameDecoder::new(),
            }),
        }
    }

    /// Compresses into `sink` what `write` writes.
    pub fn encode(
        self,
        sink: impl Write,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        match self {
            Self::Gzip => {
                let mut encoder = flate2::write::GzEncoder::new(sink, Default::default());
                write(&mut encoder).and_then(|()| encoder.try_finish())
            }
            Self::Bzip2 => {
                let mut encoder = bzip2::write::BzEncoder::new(sink, Default::default());
                write(&mut encoder).and_then(|()| encoder.try_finish())
            }
            Self::Xz => {
                let mut encoder =
                    lzma_rust2::XzWriter::new(sink, lzma_rust2::XzOptions::with_preset(XZ_PRESET))?;
                write(&mut encoder).and_then(|()| encoder.finish().map(drop))
            }
            Self::Zstd => write(&mut ZstdFrameWriter(sink)),
        }
    }
}

/// Reads gzip or bzip2 members one after another. Zeros may follow the last, as they do in a file
/// that was filled out to a whole block. The libraries' own loops take those for damage.
struct Members<R, D> {
    decoder: Option<D>,
    open: fn(R) -> D,
    close: fn(D) -> R,
}

impl<R, D> Members<R, D> {
    fn new(source: R, open: fn(R) -> D, close: fn(D) -> R) -> Self {
        let decoder = Some(open(source));
        Self {
            decoder,
            open,
            close,
        }
    }
}

impl<R: BufRead, D: Read> Read for Members<R, D> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.decoder {
            let length = decoder.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            if let Some(mut source) = self.decoder.take().map(self.close)
                && has_member(&mut source)?
            {
                self.decoder = Some((self.open)(source));
            }
        }
        Ok(0)
    }
}

/// Whether another member follows. Zeros with more data after them are an error, since they may
/// have overwritten a member.
fn has_member(source: &mut impl BufRead) -> io::Result<bool> {
    let mut zeros = 0;
    loop {
        let length = match source.fill_buf() {
            Ok([]) => return Ok(false),
            Ok([1..=u8::MAX, ..]) if zeros == 0 => return Ok(true),
            Ok(bytes) if bytes.iter().all(|&byte| byte == 0) => bytes.len(),
            Ok(_) => return Err(io::Error::other("a hole of zero bytes")),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => 0,
            Err(error) => return Err(error),
        };
        source.consume(length);
        zeros += length as u64;
        if zeros > PADDING {
            return Err(io::Error::other(PastLimit {
                what: "MiB of zeros after the compressed data",
                limit: PADDING >> 20,
            }));
        }
    }
}

/// Tells an xz header that asks for too much memory from a damaged one.
struct XzStreams<R: Read>(XzReader<R>);

impl<R: Read> Read for XzStreams<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::OutOfMemory => io::Error::other(PastLimit {
                what: "MiB of memory for an xz dictionary",
                limit: u64::from(XZ_MEMORY_KIB >> 10),
            }),
            _ => error,
        })
    }
}

/// Makes a zstd frame of each write, since the library's encoder can only pull its input.
struct ZstdFrameWriter<W>(W);

impl<W: Write> Write for ZstdFrameWriter<W> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.0
            .write_all(&compress_to_vec(text, CompressionLevel::Fastest))?;
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Reads zstd frames one after another, and compares their checksums. The library leaves both to
/// its caller.
struct ZstdFrames<R> {
    source: R,
    frame: FrameDecoder,
}

impl<R: BufRead> Read for ZstdFrames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self { source, frame } = self;
        while frame.can_collect() == 0 {
            if !frame.is_finished() {
                let amount = BlockDecodingStrategy::UptoBlocks(1);
                frame
                    .decode_blocks(&mut *source, amount)
                    .map_err(io::Error::other)?;
                continue;
            }
            let stated = frame.get_checksum_from_data();
            if stated.is_some() && stated != frame.get_calculated_checksum() {
                return Err(io::Error::other("wrong zstd checksum"));
            }
            if !has_member(source)? {
                return Ok(0);
            }
            match frame.reset(&mut *source) {
                Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                    length,
                    ..
                })) => {
                    let length = u64::from(length);
                    if io::copy(&mut source.take(length), &mut io::sink())? < length {
                        return Err(io::ErrorKind::UnexpectedEof.into());
                    }
                }
                Err(FrameDecoderError::WindowSizeTooBig { max, .. }) => {
                    return Err(io::Error::other(PastLimit {
                        what: "MiB in a zstd window",
                        limit: max >> 20,
                    }));
                }
                other => other.map_err(io::Error::other)?,
            }
        }
        frame.read(buffer)
    }
}
