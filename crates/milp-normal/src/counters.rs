//! Nine counters for each row or column, in eight bytes.
//!
//! Most rows are short, so their counts fit in one word, which is cheap to allocate, to keep in
//! cache, to compare and to hash. Long rows carry into a side table.

use foldhash::HashMap;

use crate::grid::CELLS;

/// The bits of one counter. Its top bit is the carry, so a word holds counts up to 63.
const BITS: usize = 7;
const CARRY: u64 = 1 << (BITS - 1);
/// The lowest bit of each of the nine counters.
const ONES: u64 = ((1 << (CELLS * BITS)) - 1) / ((1 << BITS) - 1);
/// For each cell, the word that adds one to its counter.
const STEPS: [u64; CELLS] = {
    let (mut steps, mut cell) = ([0; CELLS], 0);
    while cell < CELLS {
        steps[cell] = 1 << (BITS * cell);
        cell += 1;
    }
    steps
};
/// Set in the word of a line (a row or a column) that has an entry in the side table.
const CARRIED: u64 = 1 << 63;

#[derive(Clone, Debug, Default)]
pub(crate) struct Counters {
    /// No carry bit is set between calls.
    words: Vec<u64>,
    carried: HashMap<usize, [u64; CELLS]>,
}

impl Counters {
    pub(crate) fn new(lines: usize) -> Self {
        Self {
            words: vec![0; lines],
            carried: HashMap::default(),
        }
    }

    pub(crate) fn push_line(&mut self) {
        self.words.push(0);
    }

    /// A function of `(line, cell)` that adds one. It owns its slice, so a loop keeps that in
    /// registers.
    #[inline]
    pub(crate) fn incrementer(&mut self) -> impl FnMut(usize, usize) {
        let (words, carried) = (self.words.as_mut_slice(), &mut self.carried);
        move |line, cell| {
            let word = words[line] + STEPS[cell];
            words[line] = if word & (CARRY * ONES) == 0 {
                word
            } else {
                carry(carried, word, line, cell)
            };
        }
    }

    pub(crate) fn get(&self, line: usize) -> [u64; CELLS] {
        let word = self.words[line];
        let high = if word & CARRIED == 0 {
            &[0; CELLS]
        } else {
            &self.carried[&line]
        };
        std::array::from_fn(|cell| high[cell] + (word >> (BITS * cell)) % CARRY)
    }

    /// Whether the counts of `line` add up to one.
    #[inline]
    pub(crate) fn is_single(&self, line: usize) -> bool {
        let word = self.words[line];
        word & ONES != 0 && word & (word - 1) == 0
    }

    /// A word that only lines with the same counts share.
    #[inline]
    pub(crate) fn key(&self, line: usize) -> u64 {
        let word = self.words[line];
        if word & CARRIED == 0 {
            word
        } else {
            CARRIED | line as u64
        }
    }
}

/// Moves the carry of `cell` to the side table, and returns what is left of `word`.
#[cold]
fn carry(carried: &mut HashMap<usize, [u64; CELLS]>, word: u64, line: usize, cell: usize) -> u64 {
    carried.entry(line).or_default()[cell] += CARRY;
    (word - CARRY * STEPS[cell]) | CARRIED
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_survive_the_carry_in_every_cell() {
        let mut counters = Counters::new(3);
        let wanted = [0, 1, 63, 64, 65, 127, 128, 1000, 64];
        for (cell, &count) in wanted.iter().enumerate() {
            (0..count).for_each(|_| counters.incrementer()(0, cell));
        }
        (0..65).for_each(|_| counters.incrementer()(1, 8));
        counters.incrementer()(2, 8);
        assert_eq!(counters.get(0), wanted);
        assert_eq!(
            [0, 1, 2].map(|line| counters.is_single(line)),
            [false, false, true]
        );
        assert_ne!(counters.key(1), counters.key(2));
    }
}
