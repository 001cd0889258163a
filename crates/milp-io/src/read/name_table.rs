//! Finding a row or a column by its name.
//!
//! In a large model, each look-up misses the cache up to three times, and that is most of the cost
//! of reading. So the work is offered in batches, whose loads do not wait for one another.

use std::hash::{BuildHasher, Hasher};
use std::hint::black_box;

use foldhash::fast::RandomState;
use milp_model::Names;

/// How many names are hashed before their slots are needed.
pub(super) const BATCH: usize = 128;

/// How many slots from a name's home [`NameTable::answer`] looks at.
const NEAR: usize = 4;

/// A table with fewer names than this stays in the cache.
const CACHED: usize = 8 << 10;

/// Names in order of arrival, with a hash index that may lag behind them.
///
/// The index is open-addressed and at most half full. A slot is zero if it is free. Otherwise its
/// low bits hold a name's number plus one, and the bits left over hold part of the name's hash.
pub(super) struct NameTable {
    names: Names,
    /// The lines of the last names, which are not in the index yet.
    pending_lines: Vec<u64>,
    slots: Vec<u32>,
    /// The bits of a slot that hold the number.
    number_bits: u32,
    hasher: RandomState,
}

/// A name that was pushed when it was in the table already.
pub(super) struct Repeated {
    pub index: usize,
    pub first: usize,
    pub line: u64,
}

/// One look-up of a batch.
#[derive(Clone, Copy, Default)]
pub(super) struct Query {
    /// Where the name starts and ends in its text.
    pub span: [u32; 2],
    key: Key,
    found: u32,
}

const NONE: u32 = u32::MAX;

impl Query {
    /// The name's number, if [`NameTable::answer`] found it.
    #[inline(always)]
    pub fn found(&self) -> Option<u32> {
        (self.found != NONE).then_some(self.found)
    }
}

/// Where the search for a name starts, and the bits of its hash that its slot has.
#[derive(Clone, Copy, Default)]
struct Key {
    home: u32,
    tag: u32,
}

impl Default for NameTable {
    fn default() -> Self {
        Self {
            names: Names::default(),
            pending_lines: Vec::new(),
            slots: vec![0; 2 * NEAR],
            number_bits: NEAR as u32 * 2 - 1,
            hasher: RandomState::default(),
        }
    }
}

impl NameTable {
    #[inline]
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// The number of names that are not in the index yet.
    pub fn pending(&self) -> usize {
        self.pending_lines.len()
    }

    #[inline]
    pub fn name(&self, index: usize) -> &[u8] {
        self.names.get(index)
    }

    pub fn into_names(self) -> Names {
        self.names
    }

    /// Adds a name, which is not found until [`Self::index`] is called.
    #[inline]
    pub fn push(&mut self, name: &[u8], line: u64) {
        self.names.push(name);
        self.pending_lines.push(line);
    }

    /// Takes back the last name, if it is pending.
    pub fn pop(&mut self) -> Option<Vec<u8>> {
        self.pending_lines.pop().and_then(|_| self.names.pop())
    }

    /// Puts the pending names in the index, but for empty ones, and returns those that repeat.
    pub fn index(&mut self) -> Vec<Repeated> {
        let lines = std::mem::take(&mut self.pending_lines);
        let first_pending = self.len() - lines.len();
        let from = if self.make_room() { 0 } else { first_pending };
        let mut repeats = Vec::new();
        let mut keys = [Key::default(); BATCH];
        for start in (from..self.len()).step_by(BATCH) {
            let batch = start..self.len().min(start + BATCH);
            for (key, index) in keys.iter_mut().zip(batch.clone()) {
                *key = self.key(self.name(index));
            }
            let keys = &keys[..batch.len()];
            black_box(
                keys.iter()
                    .fold(0, |all, key| all | self.slots[key.home as usize]),
            );
            for (&key, index) in keys.iter().zip(batch) {
                match self.probe(self.name(index), key) {
                    _ if self.name(index).is_empty() => {}
                    Err(free) => self.slots[free] = key.tag | (index as u32 + 1),
                    Ok(first) if index >= first_pending => {
                        repeats.push(Repeated {
                            index,
                            first,
                            line: lines[index - first_pending],
                        });
                    }
                    Ok(_) => {}
                }
            }
        }
        repeats
    }

    /// The number of `name`, and whether this call added it. No names may be pending.
    #[inline(always)]
    pub fn intern(&mut self, name: &[u8]) -> (usize, bool) {
        let key = self.key(name);
        match self.probe(name, key) {
            Ok(index) => (index, false),
            Err(free) => {
                self.names.push(name);
                if self.has_room() {
                    self.slots[free] = key.tag | self.len() as u32;
                } else {
                    self.index();
                }
                (self.len() - 1, true)
            }
        }
    }

    #[inline]
    pub fn find(&self, name: &[u8]) -> Option<usize> {
        self.probe(name, self.key(name)).ok()
    }

    /// Whether `name` is the last that was added.
    #[inline(always)]
    pub fn is_last(&self, name: &[u8]) -> bool {
        self.names.last().is_some_and(|last| same(last, name))
    }

    /// Looks up the names in `text` that `queries` point to, a step at a time for all of them.
    ///
    /// An answer is always right, but a name that is far from its home gets none.
    pub fn answer(&self, text: &[u8], queries: &mut [Query]) {
        let name = |query: &Query| &text[query.span[0] as usize..query.span[1] as usize];
        for query in &mut *queries {
            query.key = self.key(name(query));
        }
        for query in &mut *queries {
            // A slot with the tag is left with only its number, and so is the least. A free slot
            // matches a tag of zero, but wraps round to be the greatest.
            let Key { home, tag } = query.key;
            let near = &self.slots[home as usize..][..NEAR];
            query.found = near
                .iter()
                .fold(NONE, |least, slot| least.min((slot ^ tag).wrapping_sub(1)));
        }
        if self.len() > CACHED {
            let last = self.len() as u32 - 1;
            self.names
                .preload(queries.iter().map(|query| query.found.min(last)));
        }
        for query in queries {
            let found = query.found as usize;
            if found >= self.len() || !same(self.name(found), name(query)) {
                query.found = NONE;
            }
        }
    }

    #[inline(always)]
    fn key(&self, name: &[u8]) -> Key {
        let mut hasher = self.hasher.build_hasher();
        hasher.write(name);
        // One more round of mixing, since names differ in few bytes and homes must not cluster.
        let wide = u128::from(hasher.finish()) * 0x9e37_79b9_7f4a_7c15;
        let hash = (wide >> 64) as u64 ^ wide as u64;
        let homes = (self.slots.len() - NEAR) as u64;
        Key {
            home: (((hash >> 32) * homes) >> 32) as u32,
            tag: hash as u32 & !self.number_bits,
        }
    }

    /// The number of `name`, or else the free slot where it belongs.
    #[inline(always)]
    fn probe(&self, name: &[u8], key: Key) -> Result<usize, usize> {
        let mut at = key.home as usize;
        loop {
            let slot = self.slots[at];
            if slot == 0 {
                return Err(at);
            }
            let number = slot ^ key.tag;
            if number <= self.number_bits && same(self.name(number as usize - 1), name) {
                return Ok(number as usize - 1);
            }
            at = if at + 1 == self.slots.len() {
                0
            } else {
                at + 1
            };
        }
    }

    #[inline]
    fn has_room(&self) -> bool {
        2 * self.len() < self.slots.len()
    }

    /// Swaps a crowded index for a larger, empty one, and says whether it did.
    fn make_room(&mut self) -> bool {
        if self.has_room() {
            return false;
        }
        // Collisions cost a small table more than its size does.
        let slots = (3 * self.len())
            .max(8 * self.len().min(CACHED))
            .max(2 * self.slots.len());
        self.slots.clear();
        self.slots.resize(slots, 0);
        self.number_bits = ((slots / 2 + 1).next_power_of_two() - 1) as u32;
        true
    }
}

/// Whether two names are equal. Calling `memcmp` takes longer than comparing a short name does.
#[inline(always)]
pub(super) fn same(a: &[u8], b: &[u8]) -> bool {
    /// Compares the first and the last `N` bytes.
    #[inline(always)]
    fn ends<const N: usize>(a: &[u8], b: &[u8]) -> bool {
        (a.first_chunk::<N>() == b.first_chunk()) & (a.last_chunk::<N>() == b.last_chunk())
    }
    a.len() == b.len()
        && match a.len() {
            0 | 33.. => a == b,
            1..4 => ends::<1>(a, b) & (a[a.len() / 2] == b[a.len() / 2]),
            4..=8 => ends::<4>(a, b),
            9..=16 => ends::<8>(a, b),
            17..=32 => ends::<16>(a, b),
        }
}
