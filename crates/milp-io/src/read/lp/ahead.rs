//! Looking up the coming variables in a batch, before the lexer reaches them.

use super::classes::Classes;
use crate::read::name_table::{BATCH, NameTable, Query};

/// The look-ups for a stretch of the window, in order. Whatever looks like a variable is looked
/// up, so a result counts only if the lexer finds a word with the very same span.
pub(super) struct Ahead {
    queries: [Query; BATCH],
    /// The queries that the lexer has not passed.
    left: std::ops::Range<usize>,
    /// Whether the rest of the window has nothing that looks like a variable.
    exhausted: bool,
}

impl Default for Ahead {
    fn default() -> Self {
        Self {
            queries: [Query::default(); BATCH],
            left: 0..0,
            exhausted: false,
        }
    }
}

impl Ahead {
    /// Drops the look-ups. It must be called when the window moves.
    pub fn forget(&mut self) {
        (self.left, self.exhausted) = (0..0, false);
    }

    #[inline(always)]
    pub fn find(
        &mut self,
        table: &NameTable,
        classes: &Classes,
        text: &[u8],
        span: [u32; 2],
    ) -> Option<u32> {
        loop {
            if self.left.is_empty() {
                if self.exhausted {
                    return None;
                }
                self.refill(table, classes, text, span);
            }
            let query = &self.queries[self.left.start];
            if query.span[0] > span[0] {
                return None;
            }
            self.left.start += 1;
            if query.span[0] == span[0] {
                return query.found().filter(|_| query.span[1] == span[1]);
            }
        }
    }

    #[inline(never)]
    fn refill(&mut self, table: &NameTable, classes: &Classes, text: &[u8], first: [u32; 2]) {
        self.queries[0].span = first;
        let (mut count, mut end) = (1, first[1] as usize);
        while count < BATCH
            && let Some(start) = classes.next_name(end)
        {
            let (Ok(found) | Err(found)) = classes.word_end(text, start);
            end = found.min(text.len());
            self.queries[count].span = [start as u32, end as u32];
            count += usize::from(text.get(end) != Some(&b':'));
        }
        table.answer(text, &mut self.queries[..count]);
        (self.left, self.exhausted) = (0..count, count < BATCH);
    }
}
