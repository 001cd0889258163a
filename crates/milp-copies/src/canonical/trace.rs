//! The record of a path through the search tree, by which paths are ranked.

/// The greatest sequence of words that any path has given so far, and how much of it the current
/// path has given too.
#[derive(Default)]
pub(super) struct Trace {
    best: Vec<u64>,
    pub cursor: usize,
    /// Set when the current path passes the best one.
    pub improved: bool,
}

impl Trace {
    /// Takes the current path's next word. False if the path has fallen behind the best.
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
