//! The names of rows or of columns, packed end to end.

use std::borrow::Borrow;

/// The names of rows or of columns: a list of byte strings in one allocation.
#[derive(Clone, Debug, PartialEq)]
pub struct Names {
    bytes: Vec<u8>,
    /// Name `i` is `bytes[starts[i]..starts[i + 1]]`.
    starts: Vec<usize>,
}

impl Default for Names {
    fn default() -> Self {
        Self {
            bytes: Vec::new(),
            starts: vec![0],
        }
    }
}

impl<T: AsRef<[u8]>> FromIterator<T> for Names {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut names = Self::default();
        items.into_iter().for_each(|name| names.push(name.as_ref()));
        names
    }
}

impl Names {
    /// `count` empty names.
    pub fn blank(count: usize) -> Self {
        Self {
            bytes: Vec::new(),
            starts: vec![0; count + 1],
        }
    }

    /// Each name in turn.
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The number of names.
    #[inline]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Whether there is none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One name.
    ///
    /// # Panics
    ///
    /// Like a slice, if `index` is out of range.
    #[inline]
    pub fn get(&self, index: usize) -> &[u8] {
        &self.bytes[self.starts[index]..self.starts[index + 1]]
    }

    /// Brings these names into the cache. The loads do not wait for one another, as they would if
    /// each name were used in turn.
    ///
    /// # Panics
    ///
    /// As [`get`](Self::get).
    #[inline]
    pub fn preload(&self, indices: impl IntoIterator<Item = impl Borrow<u32>>) {
        let ends = |name: &[u8]| name.first().map_or(0, |first| first | name[name.len() - 1]);
        let bytes = indices
            .into_iter()
            .map(|index| ends(self.get(*index.borrow() as usize)));
        std::hint::black_box(bytes.fold(0, |all, byte| all | byte));
    }

    /// The last name, if there is one.
    #[inline]
    pub fn last(&self) -> Option<&[u8]> {
        self.starts
            .last_chunk()
            .map(|&[start, _]| &self.bytes[start..])
    }

    /// Adds a name.
    #[inline]
    pub fn push(&mut self, name: &[u8]) {
        self.bytes.extend_from_slice(name);
        self.starts.push(self.bytes.len());
    }

    /// Makes room for `count` more names, with this many `bytes` in all.
    pub fn reserve(&mut self, count: usize, bytes: usize) {
        self.starts.reserve(count);
        self.bytes.reserve(bytes);
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.starts.shrink_to_fit();
        self.bytes.shrink_to_fit();
    }

    /// Removes the last name, and returns it.
    pub fn pop(&mut self) -> Option<Vec<u8>> {
        let start = self.starts[self.len().checked_sub(1)?];
        self.starts.pop();
        Some(self.bytes.split_off(start))
    }
}
