//! The field scanner: finds every field and line of a window with vector masks.
//!
//! An *edge* is the start or the end of a field: a byte that differs from the one before it in
//! being blank. The text is taken to follow a blank, so starts and ends alternate. A line break is
//! blank, so every line has an even number of edges.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u32x8};

use super::record::Record;
use crate::read::scan::{BLOCK, Block};

/// For each byte, the positions of its set bits in increasing order, and then zeros.
static SET_BITS: [[u32; 8]; 256] = {
    let (mut table, mut byte) = ([[0; 8]; 256], 0);
    while byte < table.len() {
        let (mut bits, mut count) = (byte, 0);
        while bits != 0 {
            table[byte][count] = bits.trailing_zeros();
            (bits, count) = (bits & (bits - 1), count + 1);
        }
        byte += 1;
    }
    table
};

/// Where the fields and the whole lines of a text are.
#[derive(Default)]
pub(super) struct Fields {
    masks: Vec<Masks>,
    /// The start and the end of each field in turn, and then spare room.
    edges: Vec<u32>,
    lines: Vec<Line>,
}

/// What one block of the text holds.
#[derive(Clone, Copy, Default)]
struct Masks {
    edges: u64,
    line_ends: u64,
}

#[derive(Clone, Copy, Default)]
struct Line {
    /// The offset after its line break.
    end: u32,
    /// The number of fields in this line and in those before it.
    fields: u32,
}

impl Fields {
    /// Scans `text`, which is shorter than 4 GiB.
    pub fn scan(&mut self, text: &[u8]) {
        dispatch!(Level::new(), simd => {
            self.find_masks(simd, text);
            let edges = self.list_lines();
            self.list_edges(simd, edges);
        });
    }

    /// The length of the whole lines.
    pub fn length(&self) -> usize {
        self.lines.last().map_or(0, |line| line.end as usize)
    }

    /// The number of whole lines.
    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// The records on some lines of the text that was scanned.
    #[inline(always)]
    pub fn records<'a>(
        &'a self,
        text: &'a [u8],
        lines: Range<usize>,
    ) -> impl Iterator<Item = Record<'a>> {
        let (spans, _) = self.edges.as_chunks();
        let mut before = self.lines[..lines.start]
            .last()
            .copied()
            .unwrap_or_default();
        self.lines[lines].iter().map(move |&line| {
            let before = std::mem::replace(&mut before, line);
            Record {
                text,
                start: before.end as usize,
                spans: &spans[before.fields as usize..line.fields as usize],
                found: None,
            }
        })
    }

    #[inline(always)]
    fn find_masks<S: Simd>(&mut self, simd: S, text: &[u8]) {
        self.masks
            .resize(text.len().div_ceil(BLOCK), Masks::default());
        let mut blank_before = 1;
        for (index, masks) in self.masks.iter_mut().enumerate() {
            let block = Block::load(simd, &text[index * BLOCK..]);
            let blanks = block.blanks();
            masks.edges = blanks ^ (blanks << 1 | blank_before);
            masks.line_ends = block.line_ends();
            blank_before = blanks >> (BLOCK - 1);
        }
    }

    /// Fills `lines`, and returns the number of edges in the text.
    #[inline(always)]
    fn list_lines(&mut self) -> usize {
        let mut lines = std::mem::take(&mut self.lines);
        lines.clear();
        let (mut offset, mut count) = (0, 0);
        for &Masks {
            edges,
            mut line_ends,
        } in &self.masks
        {
            while line_ends != 0 {
                let up_to_line_end = line_ends ^ (line_ends - 1);
                lines.push(Line {
                    end: offset + line_ends.trailing_zeros() + 1,
                    fields: (count + (edges & up_to_line_end).count_ones()) / 2,
                });
                line_ends &= line_ends - 1;
            }
            (offset, count) = (offset + BLOCK as u32, count + edges.count_ones());
        }
        self.lines = lines;
        count as usize
    }

    /// Fills `edges`, given their number. It takes no branch on the text: each byte of a mask
    /// writes eight offsets, and the next byte overwrites those that were no edges.
    #[inline(always)]
    fn list_edges<S: Simd>(&mut self, simd: S, total: usize) {
        self.edges.resize(self.edges.len().max(total + BLOCK), 0);
        let (mut rest, mut offset) = (&mut self.edges[..], u32x8::splat(simd, 0));
        for &Masks { edges, .. } in &self.masks {
            let (room, mut count) = (&mut rest[..BLOCK], 0);
            for byte in edges.to_le_bytes() {
                let bits = u32x8::from_slice(simd, &SET_BITS[usize::from(byte)]);
                (offset + bits).store_slice(&mut room[count..count + 8]);
                (offset, count) = (offset + u8::BITS, count + byte.count_ones() as usize);
            }
            rest = &mut rest[count..];
        }
    }
}
