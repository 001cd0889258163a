//! The columns of the tree in preorder, as a circular list, so that each subtree is one run.

use std::ops::Range;

#[derive(Default)]
pub struct Preorder {
    links: Vec<Link>,
    /// The run that was last cut out, and each of its columns' place in it.
    run: Vec<u32>,
    places: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Link {
    next: u32,
    previous: u32,
}

impl Preorder {
    /// Puts each column in a list of its own.
    #[inline(always)]
    pub fn reset(&mut self, columns: usize) {
        self.links.clear();
        self.links.extend((0..columns as u32).map(|column| Link {
            next: column,
            previous: column,
        }));
        if self.run.len() < columns {
            self.run.resize(columns, 0);
            self.places.resize(columns, 0);
        }
    }

    #[inline(always)]
    pub fn next(&self, column: u32) -> u32 {
        self.links[column as usize].next
    }

    #[inline(always)]
    pub fn previous(&self, column: u32) -> u32 {
        self.links[column as usize].previous
    }

    #[inline(always)]
    pub fn link(&mut self, from: u32, to: u32) {
        self.links[from as usize].next = to;
        self.links[to as usize].previous = from;
    }

    /// Appends the list that starts at `second` to the one that starts at `first`.
    #[inline(always)]
    pub fn concatenate(&mut self, first: u32, second: u32) {
        let (end, second_end) = (self.previous(first), self.previous(second));
        self.link(end, second);
        self.link(second_end, first);
    }

    /// Cuts out and visits `length` columns from `first` on, and returns the column after them.
    #[inline(always)]
    pub fn cut(&mut self, first: u32, length: u32, mut visit: impl FnMut(usize)) -> u32 {
        let (links, places) = (&self.links[..], &mut self.places[..self.links.len()]);
        let mut column = first;
        for (slot, place) in self.run[..length as usize].iter_mut().zip(0..) {
            *slot = column;
            places[column as usize] = place;
            visit(column as usize);
            column = links[column as usize].next;
        }
        self.link(self.previous(first), column);
        column
    }

    /// Where a column stood in the run that was cut.
    #[inline(always)]
    pub fn place(&self, column: u32) -> u32 {
        self.places[column as usize]
    }

    /// Links part of that run in after `tail`, and returns the new tail.
    #[inline(always)]
    pub fn paste(&mut self, tail: u32, places: Range<u32>) -> u32 {
        if places.is_empty() {
            return tail;
        }
        self.link(tail, self.run[places.start as usize]);
        self.run[places.end as usize - 1]
    }
}
