//! Names in a form that is quick to hash and to compare.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::RandomState;

/// How many bytes of a name are loaded at once. A name is *short* if it has fewer, as most do.
const CHUNK: usize = size_of::<u128>();

/// For each length up to [`CHUNK`], the mask of a name's bytes in its [`Head`].
const MASKS: [u128; CHUNK + 1] = {
    let (mut masks, mut length) = ([0; CHUNK + 1], 1);
    while length <= CHUNK {
        masks[length] = (masks[length - 1] << 8 | 0xff) & (u128::MAX >> 8);
        length += 1;
    }
    masks
};

/// The first 15 bytes of a name, filled out with zeros, and then its length, up to [`CHUNK`]. Two
/// short names are equal exactly when their heads are.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Head(u64, u64);

impl Head {
    #[inline(always)]
    fn length(self) -> usize {
        (self.1 >> (u64::BITS - 8)) as usize
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.length() == 0
    }

    #[inline(always)]
    pub fn is_short(self) -> bool {
        self.length() < CHUNK
    }

    /// Whether the names with these heads are equal. `names` gives them whole, if they are long.
    #[inline(always)]
    pub fn same<'a>(self, other: Self, names: impl FnOnce() -> [&'a [u8]; 2]) -> bool {
        self == other && (self.is_short() || same_tails(names()))
    }

    /// The hash of the name with this head. `name` gives it whole, if it is long.
    #[inline(always)]
    pub fn hash<'a>(self, hasher: &RandomState, name: impl FnOnce() -> &'a [u8]) -> u64 {
        let tail = if self.is_short() {
            0
        } else {
            hash_tail(hasher, name())
        };
        hasher.hash_one((self.0 ^ tail, self.1))
    }
}

/// Whether two long names with the same head are equal.
#[inline(always)]
fn same_tails([a, b]: [&[u8]; 2]) -> bool {
    a.len() == b.len()
        && a.last_chunk::<CHUNK>() == b.last_chunk()
        && (a.len() < 2 * CHUNK || a == b)
}

/// A hash of at least those bytes of a long name that its head lacks.
#[inline(always)]
fn hash_tail(hasher: &RandomState, name: &[u8]) -> u64 {
    match name.last_chunk() {
        Some(&last) if name.len() < 2 * CHUNK => hasher.hash_one(u128::from_le_bytes(last)),
        _ => hasher.hash_one(name),
    }
}

/// A name within a text.
#[derive(Clone, Copy, Default)]
pub(super) struct Name<'a> {
    text: &'a [u8],
    start: usize,
    end: usize,
    pub head: Head,
}

impl<'a> Name<'a> {
    /// The name at this range of `text`. A whole chunk is loaded and the excess masked, because a
    /// branch on the name's length would often be mispredicted.
    #[inline(always)]
    pub fn within(text: &'a [u8], Range { start, end }: Range<usize>) -> Self {
        let chunk = match text.get(start..start + CHUNK).and_then(<[u8]>::first_chunk) {
            Some(&chunk) => u128::from_le_bytes(chunk),
            None => padded(&text[start..]),
        };
        let length = (end - start).min(CHUNK);
        let bytes = chunk & MASKS[length];
        let (low, high) = (bytes as u64, (bytes >> u64::BITS) as u64);
        let head = Head(low, high | (length as u64) << (u64::BITS - 8));
        Self {
            text,
            start,
            end,
            head,
        }
    }

    #[inline(always)]
    pub fn bytes(self) -> &'a [u8] {
        &self.text[self.start..self.end]
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    #[inline(always)]
    pub fn is_ascii(self) -> bool {
        match self.head.is_short() {
            true => (self.head.0 | self.head.1) & u64::from_le_bytes([0x80; 8]) == 0,
            false => self.bytes().is_ascii(),
        }
    }
}

impl<'a> From<&'a [u8]> for Name<'a> {
    #[inline]
    fn from(bytes: &'a [u8]) -> Self {
        Self::within(bytes, 0..bytes.len())
    }
}

/// A copy of a name that many others are compared with.
#[derive(Default)]
pub(super) struct SavedName {
    pub bytes: Vec<u8>,
    head: Head,
}

impl SavedName {
    pub fn new(name: &[u8]) -> Self {
        let head = Name::from(name).head;
        Self {
            bytes: name.to_vec(),
            head,
        }
    }

    #[inline(always)]
    pub fn is(&self, name: Name) -> bool {
        name.head.same(self.head, || [name.bytes(), &self.bytes])
    }
}

/// Less than a chunk of bytes, filled out with zeros.
#[cold]
fn padded(bytes: &[u8]) -> u128 {
    let mut chunk = [0; CHUNK];
    chunk[..bytes.len()].copy_from_slice(bytes);
    u128::from_le_bytes(chunk)
}
