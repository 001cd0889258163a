//! From paths to the files that they stand for.

use std::fmt::Write as _;
use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use encoding_rs_io::DecodeReaderBytesBuilder;
use walkdir::WalkDir;

use super::{Inputs, LoadError};
use crate::Index;
use crate::index::{Source, Stamp};

#[derive(Debug)]
pub(crate) enum Item {
    Model(ModelFile),
    Index(PathBuf),
}

impl Item {
    pub(super) fn model(&self) -> Option<&ModelFile> {
        if let Self::Model(file) = self {
            Some(file)
        } else {
            None
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ModelFile {
    pub(crate) name: String,
    /// `None` for standard input.
    pub(crate) path: Option<PathBuf>,
    /// `None` for a pipe, standard input included.
    pub(crate) source: Option<Source>,
}

impl ModelFile {
    fn new(path: PathBuf, location: PathBuf, metadata: &Metadata) -> Self {
        let source = metadata.is_file().then(|| Source {
            location,
            stamp: stamp(metadata),
            owned: true,
        });
        Self {
            name: name(&path),
            path: Some(path),
            source,
        }
    }

    pub(super) fn len(&self) -> u64 {
        self.source.as_ref().map_or(0, |source| source.stamp.len)
    }
}

#[derive(Debug)]
pub(crate) struct Folder {
    pub(crate) given: PathBuf,
    /// With all links resolved.
    pub(crate) location: PathBuf,
}

impl Inputs {
    pub(super) fn add_argument(&mut self, path: &Path) {
        let text = path.to_str().unwrap_or_default();
        let (path, added) = match text.strip_prefix('@').map(Path::new) {
            Some(list) => (list, self.add_list(list)),
            None if text == "-" => {
                let input = ModelFile {
                    name: text.to_owned(),
                    path: None,
                    source: None,
                };
                return self.items.push(Ok(Item::Model(input)));
            }
            None => (path, self.add_path(path)),
        };
        self.items.extend(added.err().map(|cause| {
            Err(LoadError::Io {
                path: path.to_owned(),
                cause,
            })
        }));
    }

    /// The header of a one-column CSV is no path.
    fn add_list(&mut self, list: &Path) -> io::Result<()> {
        let mut text = String::new();
        DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .build(File::open(list)?)
            .read_to_string(&mut text)?;
        let before = self.items.len();
        for (line, written) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            let path = listed_path(written);
            if written.trim().is_empty()
                || (line == 1 && path == Path::new("file") && !path.exists())
            {
                continue;
            }
            if let Err(cause) = self.add_path(&path) {
                self.items.push(Err(LoadError::Listed {
                    list: list.to_owned(),
                    line,
                    path,
                    cause,
                }));
            }
        }
        self.expect_items_since(before, list);
        Ok(())
    }

    fn add_path(&mut self, path: &Path) -> io::Result<()> {
        let metadata = path.metadata()?;
        if metadata.is_dir() {
            self.add_folder(Folder {
                given: path.to_owned(),
                location: path.canonicalize()?,
            });
        } else if Index::is_index_file(path) {
            self.items.push(Ok(Item::Index(path.to_owned())));
        } else {
            let absolute = std::path::absolute(path)?;
            let folder = absolute.parent().unwrap_or(&absolute).canonicalize()?;
            let location = folder.join(absolute.file_name().unwrap_or_default());
            self.items.push(Ok(Item::Model(ModelFile::new(
                path.to_owned(),
                location,
                &metadata,
            ))));
        }
        Ok(())
    }

    fn add_folder(&mut self, folder: Folder) {
        let mut found: Vec<(PathBuf, io::Result<Metadata>)> = Vec::new();
        for entry in WalkDir::new(&folder.given).follow_links(true) {
            match entry {
                Ok(entry) if entry.file_type().is_file() && is_model(entry.path()) => {
                    let metadata = entry.metadata().map_err(io::Error::from);
                    found.push((entry.into_path(), metadata));
                }
                Ok(_) => {}
                // A link to a folder above it adds nothing, and a stray broken link is no model.
                Err(error) => {
                    let path = error.path().unwrap_or(&folder.given).to_owned();
                    let cause = error
                        .into_io_error()
                        .filter(|_| is_model(&path) || path.is_dir());
                    found.extend(cause.map(|cause| (path, Err(cause))));
                }
            }
        }
        found.sort_unstable_by(|(a, _), (b, _)| a.as_os_str().cmp(b.as_os_str()));

        let before = self.items.len();
        self.items
            .extend(found.into_iter().map(|(path, metadata)| match metadata {
                Ok(metadata) => {
                    let location = folder
                        .location
                        .join(path.strip_prefix(&folder.given).unwrap_or(&path));
                    Ok(Item::Model(ModelFile::new(path, location, &metadata)))
                }
                Err(cause) => Err(LoadError::Io { path, cause }),
            }));
        self.expect_items_since(before, &folder.given);
        self.folders.push(folder);
    }

    fn expect_items_since(&mut self, before: usize, path: &Path) {
        if self.items.len() == before {
            self.items.push(Err(LoadError::NoModels {
                path: path.to_owned(),
            }));
        }
    }
}

/// The path on a line of a list. Unless a file has just that name, what people, shells and CSV put
/// around a path is not part of it: spaces, quotation marks, and the apostrophe that marks text.
fn listed_path(line: &str) -> PathBuf {
    let trimmed = line.trim();
    let unquoted = trimmed
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    let path = unquoted.map_or(trimmed.to_owned(), |path| path.replace("\"\"", "\""));
    let path = path.strip_prefix('\'').unwrap_or(&path);
    if path != line && Path::new(line).exists() {
        line.into()
    } else {
        path.into()
    }
}

/// macOS leaves a `._name` of attributes beside each file that it archives or copies.
fn is_model(path: &Path) -> bool {
    let attributes = path
        .file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
    milp_io::is_model_path(path) && !attributes
}

/// The path as text. Bytes that are not UTF-8 become `\xNN`, so that names stay distinct.
fn name(path: &Path) -> String {
    let mut name = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        name.push_str(chunk.valid());
        let _ = write!(name, "{}", chunk.invalid().escape_ascii());
    }
    name
}

fn stamp(metadata: &Metadata) -> Stamp {
    let modified = metadata
        .modified()
        .ok()
        .and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    #[cfg(unix)]
    let changed = {
        use std::os::unix::fs::MetadataExt;
        metadata
            .ctime()
            .wrapping_mul(1_000_000_000)
            .wrapping_add(metadata.ctime_nsec()) as u64
    };
    #[cfg(not(unix))]
    let changed = 0;
    Stamp {
        len: metadata.len(),
        modified: modified.map_or(0, |time| time.as_nanos() as u64),
        changed,
    }
}
