//! Finding a row or a column by its name.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;

use crate::names::Names;

/// Names in order of arrival, with a hash index.
///
/// The index is open-addressed and at most half full. A slot holds 32 bits of a name's hash above
/// its number plus one, or zero if it is free. A name's home is the top bits of its hash, so
/// growing the index reads no names and walks memory in order.
pub(super) struct NameTable {
    names: Names,
    slots: Vec<u64>,
    taken: usize,
    /// 64 less the base-2 logarithm of the number of slots.
    shift: u32,
    hasher: RandomState,
}

const HASH_BITS: u64 = !0 << 32;

impl Default for NameTable {
    fn default() -> Self {
        Self {
            names: Names::default(),
            slots: vec![0; 64],
            taken: 0,
            shift: 58,
            hasher: RandomState::default(),
        }
    }
}

impl NameTable {
    #[inline]
    pub fn len(&self) -> usize {
        self.names.len()
    }

    #[inline]
    pub fn name(&self, index: usize) -> &[u8] {
        self.names.get(index)
    }

    #[inline(always)]
    pub fn find(&self, name: &[u8]) -> Option<usize> {
        self.probe(name, self.hash(name)).ok()
    }

    /// As [`Self::find`], but tries `guess` before hashing.
    #[inline(always)]
    pub fn find_near(&self, name: &[u8], guess: usize) -> Option<usize> {
        if guess < self.len() && self.name(guess) == name {
            Some(guess)
        } else {
            self.find(name)
        }
    }

    /// The number of `name`, and whether this call added it.
    #[inline(always)]
    pub fn intern(&mut self, name: &[u8]) -> (usize, bool) {
        let hash = self.hash(name);
        match self.probe(name, hash) {
            Ok(index) => (index, false),
            Err(free) => {
                self.names.push(name);
                self.slots[free] = hash | self.len() as u64;
                self.taken += 1;
                if 2 * self.taken > self.slots.len() {
                    self.grow();
                }
                (self.len() - 1, true)
            }
        }
    }

    /// Adds `name` even if it is empty or known, and says whether it was known.
    #[inline]
    pub fn push(&mut self, name: &[u8]) -> bool {
        let before = self.len();
        let known = !name.is_empty() && !self.intern(name).1;
        if self.len() == before {
            self.names.push(name);
        }
        known
    }

    pub fn into_names(self) -> Names {
        self.names
    }

    #[inline(always)]
    fn hash(&self, name: &[u8]) -> u64 {
        let mut hasher = self.hasher.build_hasher();
        hasher.write(name);
        hasher.finish().wrapping_mul(0x9e37_79b9_7f4a_7c15) & HASH_BITS
    }

    /// The number of `name`, or else the free slot where it belongs.
    #[inline(always)]
    fn probe(&self, name: &[u8], hash: u64) -> Result<usize, usize> {
        let mut at = (hash >> self.shift) as usize;
        loop {
            let slot = self.slots[at];
            if slot == 0 {
                return Err(at);
            }
            let index = slot as u32 as usize - 1;
            if slot & HASH_BITS == hash && self.name(index) == name {
                return Ok(index);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.shift -= 1;
        let mut slots = vec![0; 2 * self.slots.len()];
        for &slot in self.slots.iter().filter(|&&slot| slot != 0) {
            let mut at = (slot >> self.shift) as usize;
            while slots[at] != 0 {
                at = (at + 1) & (slots.len() - 1);
            }
            slots[at] = slot;
        }
        self.slots = slots;
    }
}
