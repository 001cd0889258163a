//! Zip archives.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use milp_io::Limits;
use zip::read::ZipArchiveMetadata;
use zip::{ZipArchive, ZipReadOptions};

use super::member::{Member, check_limits, plain_steps};
use crate::index::entry::Stamp;

/// A zip's table of contents, which all threads share.
#[derive(Debug)]
pub(super) struct Directory(Arc<ZipArchiveMetadata>);

impl Directory {
    pub(super) fn read(file: File) -> io::Result<(Self, Vec<Member>)> {
        let mut room = file.metadata()?.len();
        let directory = ZipArchive::new(BufReader::new(file))?.metadata();
        let mut members = Vec::new();
        for position in 0..directory.len() {
            let entry = directory.entry(position)?;
            // A zip bomb has members that share their data, so their sizes exceed the archive's.
            room = (room.checked_sub(entry.compressed_size()))
                .ok_or_else(|| io::Error::other("its files overlap"))?;
            if entry.is_file() {
                // Some Windows programs put backslashes between a name's steps.
                let name = entry.name()?.replace('\\', "/");
                let member = Member {
                    path: plain_steps(Path::new(&name)),
                    stamp: Stamp {
                        len: entry.size(),
                        modified: 0,
                        changed: entry.crc32().into(),
                    },
                    position: position as u64,
                    len: entry.size(),
                };
                check_limits(&member, members.len())?;
                members.push(member);
            }
        }
        Ok((Self(directory), members))
    }

    /// Gives `consume` the data of a member, and then checks that against its CRC.
    pub(super) fn with_data<T, E: From<io::Error>>(
        &self,
        file: File,
        member: &Member,
        consume: impl FnOnce(&mut dyn Read) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut file = BufReader::new(file);
        let mut data = (self.0.entry(member.position as usize))
            .and_then(|entry| entry.with_reader(&mut file, ZipReadOptions::new()))
            .map_err(io::Error::from)?;
        let value = consume(&mut data)?;
        io::copy(
            &mut data.take(Limits::default().text_bytes),
            &mut io::sink(),
        )?;
        Ok(value)
    }
}
