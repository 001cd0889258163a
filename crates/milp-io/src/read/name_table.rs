//! Finding a row or a column by its name.
//!
//! A look-up reads a slot and then a name, both at random places, and waiting for the cache is much
//! of its cost. So look-ups are offered in batches, whose loads do not wait for one another.

use std::hint::black_box;

use foldhash::fast::RandomState;
use milp_model::Names;

use super::name::{Head, Name};

/// How many names are hashed before their slots are needed.
pub(super) const BATCH: usize = 128;

/// How many slots, from a name's home on, [`NameTable::answer`] looks at.
const NEAR: usize = 2;

/// A table with fewer names than this stays in the cache.
const CACHED: usize = 8 << 10;

/// The slots for each name, when the index has just been built.
const SLOTS_PER_NAME: usize = 3;

/// Up to this many names, collisions cost more than memory does, so the index is sparser.
const SMALL: usize = 2 << 10;
const SLOTS_PER_NAME_IF_SMALL: usize = 8;

/// The slots of a new table. It is a power of two.
const FIRST_SLOTS: usize = 8;

/// 2⁶⁴ divided by the golden ratio, the usual multiplier for mixing the bits of a hash.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// Names in order of arrival, with a hash index that may lag behind them.
///
/// The index is open-addressed and at most half full. A slot is zero if it is free. Otherwise its
/// low bits hold a name's number plus one, and the other bits hold part of its hash, the *tag*. A
/// name's *home* is the slot where the search for it starts.
pub(super) struct NameTable {
    names: Names,
    heads: Vec<Head>,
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
    head: Head,
    key: Key,
    found: u32,
}

/// What a [`Query`] holds when nothing was found.
const NONE: u32 = u32::MAX;

impl Query {
    /// The name's number, if [`NameTable::answer`] found it.
    #[inline(always)]
    pub fn found(&self) -> Option<u32> {
        (self.found != NONE).then_some(self.found)
    }
}

/// The home and the tag of a name.
#[derive(Clone, Copy, Default)]
struct Key {
    home: u32,
    tag: u32,
}

impl Default for NameTable {
    fn default() -> Self {
        Self {
            names: Names::default(),
            heads: Vec::new(),
            pending_lines: Vec::new(),
            slots: vec![0; FIRST_SLOTS],
            number_bits: FIRST_SLOTS as u32 - 1,
            hasher: RandomState::default(),
        }
    }
}

impl NameTable {
    #[inline]
    pub fn len(&self) -> usize {
        self.heads.len()
    }

    /// The number of names that are not in the index yet.
    pub fn pending(&self) -> usize {
        self.pending_lines.len()
    }

    #[inline]
    pub fn name(&self, index: usize) -> &[u8] {
        self.names.get(index)
    }

    /// Makes room for `count` short names.
    pub fn reserve(&mut self, count: usize) {
        self.names.reserve(count, count * size_of::<Head>());
        self.heads.reserve(count);
        self.pending_lines.reserve(count);
    }

    pub fn into_names(self) -> Names {
        self.names
    }

    /// Adds a name, which is not found until [`Self::index`] is called.
    #[inline(always)]
    pub fn push(&mut self, name: Name, line: u64) {
        self.names.push(name.bytes());
        self.heads.push(name.head);
        self.pending_lines.push(line);
    }

    /// Takes back the last name, if it is pending.
    pub fn pop(&mut self) -> Option<Vec<u8>> {
        self.pending_lines.pop()?;
        self.heads.pop();
        self.names.pop()
    }

    /// Puts the pending names in the index, except empty ones, and returns those that repeat.
    pub fn index(&mut self) -> Vec<Repeated> {
        let lines = std::mem::take(&mut self.pending_lines);
        let first_pending = self.len() - lines.len();
        let from = if self.make_room(lines.is_empty()) {
            0
        } else {
            first_pending
        };
        let mut repeats = Vec::new();
        let mut keys = [Key::default(); BATCH];
        for start in (from..self.len()).step_by(BATCH) {
            let batch = start..self.len().min(start + BATCH);
            for (key, index) in keys.iter_mut().zip(batch.clone()) {
                *key = self.key(self.heads[index], || self.name(index));
            }
            let keys = &keys[..batch.len()];
            // Loads all the homes at once, so that the probes below find them in the cache.
            black_box(
                keys.iter()
                    .fold(0, |all, key| all | self.slots[key.home as usize]),
            );
            for (&key, index) in keys.iter().zip(batch) {
                let head = self.heads[index];
                match self.probe(key, head, || self.name(index)) {
                    _ if head.is_empty() => {}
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
    pub fn intern(&mut self, name: Name) -> (usize, bool) {
        let key = self.key(name.head, || name.bytes());
        match self.probe(key, name.head, || name.bytes()) {
            Ok(index) => (index, false),
            Err(free) => {
                self.names.push(name.bytes());
                self.heads.push(name.head);
                if self.has_room() {
                    self.slots[free] = key.tag | self.len() as u32;
                } else {
                    self.index();
                }
                (self.len() - 1, true)
            }
        }
    }

    pub fn find<'a>(&self, name: impl Into<Name<'a>>) -> Option<usize> {
        let name = name.into();
        let key = self.key(name.head, || name.bytes());
        self.probe(key, name.head, || name.bytes()).ok()
    }

    /// Whether `name` is the last that was added.
    #[inline(always)]
    pub fn is_last(&self, name: Name) -> bool {
        self.holds(self.len().wrapping_sub(1), name.head, || name.bytes())
    }

    /// Looks up the names in `text` that `queries` point to, a step at a time for all of them.
    ///
    /// An answer is always right, but a name that is far from its home gets none.
    pub fn answer(&self, text: &[u8], queries: &mut [Query]) {
        let span = |query: &Query| query.span[0] as usize..query.span[1] as usize;
        for query in &mut *queries {
            let name = Name::within(text, span(query));
            (query.key, query.head) = (self.key(name.head, || name.bytes()), name.head);
        }
        for query in &mut *queries {
            // XOR with the tag clears the high bits of a slot that has that tag, and of no other,
            // so the least result is the likely number. The last loop checks it.
            let (home, tag) = (query.key.home as usize, query.key.tag);
            let near = self.slots[home..home + NEAR].iter();
            query.found = near.fold(NONE, |least, slot| least.min((slot ^ tag).wrapping_sub(1)));
        }
        // Long names are compared in full, which takes two more loads.
        if self.len() > CACHED && queries.first().is_some_and(|query| !query.head.is_short()) {
            let last = self.len() as u32 - 1;
            self.names
                .preload(queries.iter().map(|query| query.found.min(last)));
        }
        for query in queries {
            if !self.holds(query.found as usize, query.head, || &text[span(query)]) {
                query.found = NONE;
            }
        }
    }

    /// Whether the name with this number exists, and is the one with `head`. Here and below,
    /// `name` gives that name whole, and is called only if it is long.
    #[inline(always)]
    fn holds<'a>(&'a self, index: usize, head: Head, name: impl FnOnce() -> &'a [u8]) -> bool {
        (self.heads.get(index)).is_some_and(
            #[inline(always)]
            |held| held.same(head, || [self.name(index), name()]),
        )
    }

    #[inline(always)]
    fn key<'a>(&self, head: Head, name: impl FnOnce() -> &'a [u8]) -> Key {
        let hash = head.hash(&self.hasher, name);
        // One more round of mixing, since names differ in few bytes and homes must not cluster.
        let mixed = hash.wrapping_mul(GOLDEN) >> u32::BITS;
        let homes = (self.slots.len() - NEAR) as u64;
        Key {
            home: ((mixed * homes) >> u32::BITS) as u32,
            tag: hash as u32 & !self.number_bits,
        }
    }

    /// The number of a name, or else the free slot where it belongs.
    #[inline(always)]
    fn probe<'a>(
        &'a self,
        key: Key,
        head: Head,
        name: impl Fn() -> &'a [u8],
    ) -> Result<usize, usize> {
        let mut at = key.home as usize;
        loop {
            let slot = self.slots[at];
            if slot == 0 {
                return Err(at);
            }
            let number = slot ^ key.tag;
            if number <= self.number_bits && self.holds(number as usize - 1, head, &name) {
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

    /// Swaps a crowded index for a larger, empty one, and says whether it did. A table that `grows`
    /// a name at a time gets more spare room, so that it is rebuilt less often.
    fn make_room(&mut self, grows: bool) -> bool {
        if self.has_room() {
            return false;
        }
        let small = if grows { CACHED } else { SMALL };
        let slots = (SLOTS_PER_NAME * self.len())
            .max(SLOTS_PER_NAME_IF_SMALL * self.len().min(small))
            .max(2 * self.slots.len());
        self.slots.clear();
        self.slots.resize(slots, 0);
        self.number_bits = ((slots / 2 + 1).next_power_of_two() - 1) as u32;
        true
    }
}
