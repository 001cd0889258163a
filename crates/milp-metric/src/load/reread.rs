//! From an entry back to its model.

use std::path::Path;

use milp_io::Model;

use super::listing::Listing;
use super::read::{Found, Job, Loaded};
use super::spelling::Spellings;
use crate::index::entry::Entry;

impl Entry {
    /// Reads the entry's file or archive member again, from its stored location or from its name as
    /// a path. It returns the model only if that is unchanged, as the [`digest`](Self::digest)
    /// shows. Without a digest, the file's length and time of modification must be unchanged.
    ///
    /// For a member of a compressed tar this takes a pass over the tar.
    pub fn read_model(&self) -> Option<Model> {
        let source = self.source.as_ref()?;
        let is_ours = |Loaded { entry, .. }: &Loaded<Model>| {
            let stamp = |entry: &Self| {
                let stamp = entry.source.as_ref()?.stamp;
                // A member of a zip has no time, and a CRC instead.
                let crc = (stamp.modified == 0).then_some(stamp.changed);
                Some((stamp.len, stamp.modified, crc))
            };
            self.may_equal(entry) && (self.digest.is_some() || stamp(self) == stamp(entry))
        };
        let named = Spellings::default().path(&self.name);
        let here = Path::new(".").canonicalize().unwrap_or_default();
        let former = (source.former.as_ref())
            .and_then(|it| it.location(&source.location).or_else(|| it.location(&here)));
        let places = [Some(&*source.location), former.as_deref(), Some(&named)];
        // Reading a pipe or a device might never end.
        let places = places.into_iter().flatten();
        let mut models = places
            .filter(|it| source.on_disk(it).is_file())
            .filter_map(read);
        models.find(is_ours).map(|loaded| loaded.value)
    }
}

fn read(path: &Path) -> Option<Loaded<Model>> {
    let mut listing = Listing::default();
    listing.add_path(path, None).ok()?;
    let job = Job {
        take: &|model| Ok(model.clone()),
        hashes: true,
        progress: &(),
    };
    match job.read_items(listing.items, &|_, _| true).ok()?.pop()? {
        Ok(Found::Model(_, outcome)) => (*outcome?).ok(),
        _ => None,
    }
}
