//! Groups the items of a sequence by their hashes.

use foldhash::HashMap;

/// The items that have one hash.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub hash: u64,
    /// The position of the first.
    pub first: usize,
    pub count: usize,
}

pub(crate) struct Kinds {
    /// In the order in which they first appear.
    pub all: Vec<Kind>,
    /// For each item, its place in `all`.
    pub of_items: Vec<u32>,
}

impl Kinds {
    pub fn new(hashes: impl Iterator<Item = u64>) -> Self {
        let (mut places, mut all) = (HashMap::default(), Vec::<Kind>::new());
        let mut last = 0;
        let place = |(first, hash): (usize, u64)| {
            if all.get(last).is_none_or(|kind| kind.hash != hash) {
                last = *places.entry(hash).or_insert(all.len() as u32) as usize;
                if last == all.len() {
                    all.push(Kind {
                        hash,
                        first,
                        count: 0,
                    });
                }
            }
            all[last].count += 1;
            last as u32
        };
        let of_items = hashes.enumerate().map(place).collect();
        Self { all, of_items }
    }
}
