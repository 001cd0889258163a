//! The record of a path through the search tree, by which paths are ranked.

/// The lexicographically greatest sequence of hashes that any path has given so far. `cursor` is
/// the length of the prefix that the current path has matched.
#[derive(Default)]
pub(super) struct Trace {
    best: Vec<u64>,
    pub cursor: usize,
    /// Set when the current path becomes greater than the best one.
    pub improved: bool,
}

impl Trace {
    /// Appends the current path's next hash. False if that makes the path less than the best one.
    #[inline]
    pub fn push(&mut self, word: u64) -> bool {
        match self.best.get(self.cursor) {
            Some(&best) if word < best => return false,
            Some(&best) if word == best => {}
            _ => {
                self.best.truncate(self.cursor);
                self.best.push(word);
                self.improved = true;
            }
        }
        self.cursor += 1;
        true
    }
}
