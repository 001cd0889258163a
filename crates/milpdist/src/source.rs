//! Where instances come from.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::ptr;

use milp_metric::io::Model;
use milp_metric::normal::Size;
use milp_metric::{AnyForm, Index};

/// One or more instances.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Source<'a> {
    /// Whatever the command line takes as a PATH: a model file, a folder, an archive, an index or a
    /// list. See [`Inputs`](milp_metric::Inputs).
    Path(PathBuf),
    /// A model in memory, under a name.
    Model(String, &'a Model),
    /// A form in memory, under a name and with the size of its model, which is `Size::default()` if
    /// that is not known. It serves only its own metric.
    Form(String, &'a AnyForm, Size),
    /// The entries of an index in memory.
    Index(&'a Index),
}

impl Source<'_> {
    /// A source for each path.
    pub fn paths(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Vec<Self> {
        paths
            .into_iter()
            .map(|path| Self::Path(path.into()))
            .collect()
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::Path(path) => Some(path),
            _ => None,
        }
    }

    /// Whether two lists name the same sources, however their paths are spelled or ordered.
    pub(crate) fn are_same(ours: &[Source<'_>], theirs: &[Source<'_>]) -> bool {
        let keys =
            |sources: &[Source<'_>]| HashSet::<_>::from_iter(sources.iter().map(Source::key));
        keys(ours) == keys(theirs)
    }

    /// Its path with the links above it resolved, or else its name and address.
    fn key(&self) -> Result<PathBuf, (String, *const ())> {
        let resolved = |path: &Path| {
            let name = path.file_name().filter(|_| !path.is_dir());
            let folder = if name.is_some() {
                Path::new(".").join(path.parent()?)
            } else {
                path.to_owned()
            };
            Some(folder.canonicalize().ok()?.join(name.unwrap_or_default()))
        };
        match self {
            Self::Path(path) => Ok(
                match path.to_str().and_then(|text| text.strip_prefix('@')) {
                    Some(list) => Path::new(list)
                        .canonicalize()
                        .unwrap_or_else(|_| path.clone()),
                    None => resolved(path).unwrap_or_else(|| path.clone()),
                },
            ),
            Self::Model(_, model) => Err((self.name(), ptr::from_ref(*model).cast())),
            Self::Form(_, form, _) => Err((self.name(), ptr::from_ref(*form).cast())),
            Self::Index(index) => Err((self.name(), ptr::from_ref(*index).cast())),
        }
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::Path(path) => path.display().to_string(),
            Self::Model(name, _) | Self::Form(name, ..) => name.clone(),
            Self::Index(_) => "the index".to_owned(),
        }
    }
}

impl<P: AsRef<Path> + ?Sized> From<&P> for Source<'_> {
    fn from(path: &P) -> Self {
        Self::Path(path.as_ref().to_owned())
    }
}
