//! One model that has been found and can be read.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use milp_io::{Parsed, READER_REVISION, ReadError, Reader};
use milp_progress::Progress;

use super::archive::member::Member;
use super::archive::{Archive, Format};
use super::error::LoadError;
use super::spelling::{name, slashed};
use super::walk::stamp;
use super::watched::Watched;
use crate::index::entry::{InArchive, Origin, Source, Stamp};

#[derive(Clone, Debug)]
pub(crate) struct ModelFile {
    pub(crate) name: String,
    /// `None` for standard input.
    pub(crate) path: Option<PathBuf>,
    /// `None` for a pipe, standard input included.
    pub(crate) source: Option<Source>,
    pub(crate) origin: Origin,
    pub(super) member: Option<Box<(Arc<Archive>, Member)>>,
}

impl ModelFile {
    pub(super) fn standard_input() -> Self {
        Self {
            name: "-".to_owned(),
            path: None,
            source: None,
            origin: Origin::Named,
            member: None,
        }
    }

    pub(super) fn on_disk(
        path: PathBuf,
        location: PathBuf,
        metadata: &Metadata,
        origin: Origin,
    ) -> Self {
        Self {
            name: name(&path),
            path: Some(slashed(path)),
            source: (metadata.is_file()).then(|| source(location, stamp(metadata), None)),
            origin,
            member: None,
        }
    }

    /// A member of `archive`. `given` is the archive's path as the user wrote it, and `models` is
    /// how many models it holds.
    pub(super) fn in_archive(
        archive: &Arc<Archive>,
        given: &Path,
        member: &Member,
        models: u64,
        origin: Origin,
    ) -> Self {
        let place = InArchive {
            depth: member.path.components().count(),
            position: member.position,
            models,
        };
        let (path, location) = (
            slashed(given.join(&member.path)),
            archive.location.join(&member.path),
        );
        Self {
            name: name(&path),
            path: Some(path),
            source: Some(source(location, member.stamp, Some(place))),
            origin,
            member: Some((archive.clone(), member.clone()).into()),
        }
    }

    pub(super) fn len(&self) -> u64 {
        match self.member.as_deref() {
            Some((_, member)) => member.len,
            None => self.source.as_ref().map_or(0, |source| source.stamp.len),
        }
    }

    /// Its archive and its position there, if only a pass over that archive can read it.
    pub(super) fn in_stream(&self) -> Option<(&Archive, u64)> {
        let (archive, member) = self.member.as_deref()?;
        (archive.format == Format::CompressedTar).then_some((archive, member.position))
    }

    /// Reads a file that is not [in a stream](Self::in_stream).
    pub(super) fn parse(
        &self,
        reader: Reader,
        progress: &dyn Progress,
    ) -> Result<Parsed, LoadError> {
        let Some(path) = &self.path else {
            let input = Watched(io::stdin(), progress);
            return reader.read(input).map_err(LoadError::StandardInput);
        };
        let parse = |data: &mut dyn Read| reader.read_named(Watched(data, progress), path);
        let parsed = match self.member.as_deref() {
            Some((archive, member)) => archive.with_data(member, parse),
            None => (File::open(path).map_err(ReadError::from)).and_then(|mut it| parse(&mut it)),
        };
        Ok(parsed.map_err(|error| error.with_path(path))?)
    }
}

fn source(location: PathBuf, stamp: Stamp, member: Option<InArchive>) -> Source {
    Source {
        location,
        former: None,
        stamp,
        member,
        reader: READER_REVISION,
        owned: true,
    }
}
