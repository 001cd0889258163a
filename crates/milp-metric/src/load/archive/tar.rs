//! Tar archives.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use foldhash::HashMap;
use milp_io::Limits;
use milp_progress::Progress;
use tar::{Entries, EntryType};

use super::inflate::inflated;
use super::member::{Member, check_limits, plain_steps};
use crate::index::entry::Stamp;

/// The most bytes of headers between two files' data. The `tar` crate keeps long names and
/// attributes in memory, so they need a limit.
const MAX_HEADERS: u64 = 1 << 20;

/// The most that is inflated after the archive's end, on the way to the checksum.
const MAX_PADDING: u64 = 256 << 20;

pub(super) type Visit<'a> = dyn FnMut(&Member, &mut dyn Read) + 'a;

/// The members of a plain tar, from its headers alone.
pub(super) fn list(file: File, stamp: Stamp, progress: &dyn Progress) -> io::Result<Vec<Member>> {
    let allowance = Cell::new(MAX_HEADERS);
    let mut archive = tar::Archive::new(Guarded(file, &allowance, progress));
    members(
        archive.entries_with_seek()?,
        &allowance,
        stamp,
        &mut |_, _| {},
    )
}

/// The members of a compressed tar, in one pass that shows `visit` the data of each.
pub(super) fn stream(
    file: impl Read + Send,
    stamp: Stamp,
    progress: &dyn Progress,
    visit: &mut Visit<'_>,
) -> io::Result<Vec<Member>> {
    inflated(file, |text| {
        let allowance = Cell::new(MAX_HEADERS);
        let mut archive = tar::Archive::new(Guarded(&mut *text, &allowance, progress));
        let members = members(archive.entries()?, &allowance, stamp, visit)?;
        io::copy(&mut text.take(MAX_PADDING), &mut io::sink())?;
        Ok(members)
    })
}

fn members<R: Read>(
    entries: Entries<'_, R>,
    allowance: &Cell<u64>,
    stamp: Stamp,
    visit: &mut Visit<'_>,
) -> io::Result<Vec<Member>> {
    let (mut members, mut data) = (Vec::new(), HashMap::default());
    for entry in entries {
        let mut entry = entry?;
        let limit = Limits::default().text_bytes;
        if entry.size() > limit {
            let cause = format!("more than the limit of {} GiB in one file", limit >> 30);
            return Err(io::Error::other(cause));
        }
        allowance.set(entry.size() + MAX_HEADERS);
        let kind = entry.header().entry_type();
        let place = match kind {
            EntryType::Regular | EntryType::Continuous => {
                Some((entry.raw_file_position(), entry.size()))
            }
            // A hard link is a file that shares the data of an earlier one.
            EntryType::Link => {
                (entry.link_name()?).and_then(|target| data.get(&plain_steps(&target)).copied())
            }
            _ => None,
        };
        let Some((position, len)) = place else {
            continue;
        };
        let member = Member {
            path: plain_steps(&entry.path()?),
            stamp,
            position,
            len,
        };
        check_limits(&member, members.len())?;
        if kind != EntryType::Link {
            visit(&member, &mut entry);
        }
        data.insert(member.path.clone(), (position, len));
        members.push(member);
    }
    Ok(members)
}

/// Reads a tar, within an allowance of bytes and until the job is cancelled. It makes the end of
/// the input an error: a complete tar has an end marker, and the `tar` crate would accept a
/// truncated one.
struct Guarded<'a, R>(R, &'a Cell<u64>, &'a dyn Progress);

impl<R: Read> Read for Guarded<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(source, allowance, progress) = self;
        progress.check().map_err(io::Error::other)?;
        let length = source.read(buffer)?;
        if length == 0 && !buffer.is_empty() {
            return Err(io::Error::other("it is cut short"));
        }
        let left = allowance.get().checked_sub(length as u64);
        let too_long = || format!("more than the limit of {MAX_HEADERS} bytes in a file's headers");
        allowance.set(left.ok_or_else(|| io::Error::other(too_long()))?);
        Ok(length)
    }
}

impl<R: Seek> Seek for Guarded<'_, R> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.0.seek(position)
    }
}
